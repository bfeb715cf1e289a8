// The module's entry point, and the lists of what it offers.
#include <openssl/core_names.h>

#include <cstdarg>
#include <deque>
#include <map>
#include <optional>

#include <pqc/runtime.hpp>

#include "dispatch.hpp"

namespace pqc::provider {

void queue_exception() noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        ERR_raise_data(ERR_LIB_PROV, refusal.reason, "pqcprovider: %s", refusal.what());
    } catch (...) {
        ERR_raise(ERR_LIB_PROV, ERR_R_MALLOC_FAILURE);
    }
}

namespace {

struct Provider : Offers {
    void add(const Offer& offer, Implementation implementation) {
        Implementation& kept = implementations.emplace_back(std::move(implementation));
        kept.functions.push_back({});
        auto& list = algorithms[kept.operation];
        if (!list.empty()) list.pop_back();
        list.push_back({offer.names.c_str(), kept.properties, kept.functions.data(), nullptr});
        list.push_back({});
    }

    Owned<OSSL_LIB_CTX, OSSL_LIB_CTX_free> streams;
    std::optional<Refusal> fault;
    std::deque<Implementation> implementations;
    std::map<int, std::vector<OSSL_ALGORITHM>> algorithms;
};

Provider* provider_at(void* context) { return static_cast<Provider*>(static_cast<Offers*>(context)); }

void add_implementations(Provider& provider, const Offer& offer) {
    provider.add(offer, key_management(offer));
    if (provider.fault) return;
    provider.add(offer, offer.type->use == Use::Signature ? signing() : key_encapsulation());
    if (offer.type->use == Use::Group) return;
    for (Implementation& encoder : encoders(offer)) provider.add(offer, std::move(encoder));
    for (Implementation& decoder : decoders(offer)) provider.add(offer, std::move(decoder));
}

const AnyAlgorithm* algorithm_for(const KeyType& type) {
    const bool too_old =
        type.other != nullptr && OPENSSL_version_major() == 3 && OPENSSL_version_minor() < type.other->since_minor;
    return too_old ? nullptr : Catalogue<PQC_PROVIDER_ALGORITHMS>::find(type.algorithm);
}

// OpenSSL says nothing if a provider of openssl.cnf fails to start. So with a bad setting this one starts, offers no
// group, and explains itself to whoever lists it or asks for a key.
void configure(Provider& provider, const OSSL_CORE_HANDLE* core, OSSL_FUNC_core_get_params_fn* get_params) {
    try {
        assign_identifiers(provider, core, get_params);
    } catch (const Refusal& refusal) {
        provider.fault.emplace(refusal.reason, std::string("disabled by openssl.cnf: ") + refusal.what());
        for (Offer& offer : provider) {
            offer.fault = &*provider.fault;
            offer.names = offer.type->name;
        }
    }
}

const OSSL_ALGORITHM* query_operation(void* context, int operation, int* no_cache) {
    *no_cache = 0;
    const auto& algorithms = provider_at(context)->algorithms;
    const auto found = algorithms.find(operation);
    return found == algorithms.end() ? nullptr : found->second.data();
}

constexpr std::array<OSSL_PARAM, 5> description = {
    listed(OSSL_PROV_PARAM_NAME, OSSL_PARAM_UTF8_PTR), listed(OSSL_PROV_PARAM_VERSION, OSSL_PARAM_UTF8_PTR),
    listed(OSSL_PROV_PARAM_BUILDINFO, OSSL_PARAM_UTF8_PTR), listed(OSSL_PROV_PARAM_STATUS, OSSL_PARAM_INTEGER)};

int describe_provider(void* context, OSSL_PARAM* params) {
    const auto& fault = provider_at(context)->fault;
    const auto answer_text = [&](const char* name, const char* text) {
        if (OSSL_PARAM* param = OSSL_PARAM_locate(params, name)) expect(OSSL_PARAM_set_utf8_ptr(param, text) == 1);
    };
    answer_text(OSSL_PROV_PARAM_NAME, fault ? fault->what() : "pqc: HQC and SNOVA, with provisional identifiers");
    answer_text(OSSL_PROV_PARAM_VERSION, PQC_VERSION_TEXT);
    answer_text(OSSL_PROV_PARAM_BUILDINFO, "pqc " PQC_VERSION_TEXT);
    answer_number(params, OSSL_PROV_PARAM_STATUS, fault ? 0 : 1);
    return 1;
}

void tear_down(void* context) { delete provider_at(context); }

const OSSL_DISPATCH* core_function(const OSSL_DISPATCH* functions, int id) {
    while (functions->function_id != 0 && functions->function_id != id) ++functions;
    expect(functions->function_id == id);
    return functions;
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): the core takes a va_list
void queue_in_core(const OSSL_CORE_HANDLE* core, const OSSL_DISPATCH* functions, const char* message, ...) {
    std::va_list nothing;
    va_start(nothing, message);
    OSSL_FUNC_core_new_error(core_function(functions, OSSL_FUNC_CORE_NEW_ERROR))(core);
    OSSL_FUNC_core_vset_error(core_function(functions, OSSL_FUNC_CORE_VSET_ERROR))(core, PROV_R_NOT_SUPPORTED, message,
                                                                                   nothing);
    va_end(nothing);
}

// The provider works in the program's own library context, so that the generator is the one that was configured and no
// thread keeps state in a context that the program cannot stop. That is sound only within one copy of libcrypto, and
// only then does an error that the core queues show in our queue. Otherwise that error stays, to explain the refusal.
bool shares_libcrypto(const OSSL_CORE_HANDLE* core, const OSSL_DISPATCH* functions) {
    const Quietly quietly;
    queue_in_core(core, functions, "pqcprovider needs a program that uses the shared libcrypto that it links itself");
    return ERR_GET_REASON(ERR_peek_last_error()) == PROV_R_NOT_SUPPORTED;
}

int start(const OSSL_CORE_HANDLE* core, const OSSL_DISPATCH* in, const OSSL_DISPATCH** out, void** context) {
    if (!shares_libcrypto(core, in)) return 0;
    auto* library =
        reinterpret_cast<OSSL_LIB_CTX*>(OSSL_FUNC_core_get_libctx(core_function(in, OSSL_FUNC_CORE_GET_LIBCTX))(core));

    auto provider = std::make_unique<Provider>();
    provider->streams = own<OSSL_LIB_CTX_free>(OSSL_LIB_CTX_new_from_dispatch(core, in));
    for (std::size_t i = 0; i < key_types.size(); ++i) {
        Offer& offer = (*provider)[i];
        offer.type = &key_types[i];
        offer.algorithm = algorithm_for(key_types[i]);
        offer.library = library;
        offer.streams = provider->streams.get();
    }
    configure(*provider, core, OSSL_FUNC_core_get_params(core_function(in, OSSL_FUNC_CORE_GET_PARAMS)));
    for (const Offer& offer : *provider) {
        if (offer.algorithm != nullptr) add_implementations(*provider, offer);
    }

    static const std::array functions = {entry<tear_down>(OSSL_FUNC_PROVIDER_TEARDOWN),
                                         entry<listing<description, void*>>(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS),
                                         entry<describe_provider>(OSSL_FUNC_PROVIDER_GET_PARAMS),
                                         entry<query_operation>(OSSL_FUNC_PROVIDER_QUERY_OPERATION),
                                         entry<describe_for_tls>(OSSL_FUNC_PROVIDER_GET_CAPABILITIES),
                                         OSSL_DISPATCH{}};
    *out = functions.data();
    *context = static_cast<Offers*>(provider.release());
    return 1;
}

}  // namespace
}  // namespace pqc::provider

extern "C" __attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE* handle,
                                                                         const OSSL_DISPATCH* in,
                                                                         const OSSL_DISPATCH** out, void** provctx) {
    return pqc::provider::Guarded<pqc::provider::start>::call(handle, in, out, provctx);
}
