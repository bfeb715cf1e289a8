// OpenSSL's encoders: DER, PEM, and text for people.
#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include <optional>
#include <string>

#include "dispatch.hpp"
#include "encoding.hpp"

namespace pqc::provider {
namespace {

struct Encoder {
    const Offer* offer;
    std::optional<std::string> cipher{}, properties{};
};

struct Request {
    const Encoder& encoder;
    const Key& key;
    BIO* out;
    int selection;
    OSSL_PASSPHRASE_CALLBACK* ask;
    void* asked;
};

enum class Form : std::uint8_t { Der, Pem };

auto encrypted_key_info(const Request& request) {
    const auto& [offer, cipher_name, query] = request.encoder;
    if (!cipher_name) throw Refusal(PROV_R_MISSING_CIPHER, "an encrypted key needs a cipher");
    const char* properties = query ? query->c_str() : nullptr;
    const auto cipher = own<EVP_CIPHER_free>(EVP_CIPHER_fetch(offer->library, cipher_name->c_str(), properties));
    const auto info = private_key_info(request.key);

    SecretBytes room(PEM_BUFSIZE);
    char* passphrase = reinterpret_cast<char*>(room.data());
    std::size_t size = 0;
    if (request.ask == nullptr || request.ask(passphrase, room.size(), &size, nullptr, request.asked) != 1)
        throw Refusal(PROV_R_UNABLE_TO_GET_PASSPHRASE, "the key was not written");
    return own<X509_SIG_free>(PKCS8_encrypt_ex(-1, cipher.get(), passphrase, static_cast<int>(size), nullptr, 0, 0,
                                               info.get(), offer->library, properties));
}

template <Form F>
int write_encrypted(const Request& request) {
    return (F == Form::Pem ? PEM_write_bio_PKCS8 : i2d_PKCS8_bio)(request.out, encrypted_key_info(request).get());
}

// OpenSSL asks for this structure even when it means an encrypted key; only the cipher shows that.
template <Form F>
int write_private(const Request& request) {
    if (request.encoder.cipher) return write_encrypted<F>(request);
    const auto write = F == Form::Pem ? PEM_write_bio_PKCS8_PRIV_KEY_INFO : i2d_PKCS8_PRIV_KEY_INFO_bio;
    return write(request.out, private_key_info(request.key).get());
}

template <Form F>
int write_public(const Request& request) {
    return (F == Form::Pem ? PEM_write_bio_X509_PUBKEY : i2d_X509_PUBKEY_bio)(request.out,
                                                                              public_key_info(request.key).get());
}

int write_text(const Request& request) {
    const auto print = [&](const char* label, Bytes bytes) {
        expect(BIO_printf(request.out, "%s:\n", label) > 0 &&
               ASN1_buf_print(request.out, bytes.data(), bytes.size(), 4) == 1);
    };
    if ((request.selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0) return 0;
    const bool secret = (request.selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 && request.key.has_secret_key();
    expect(BIO_printf(request.out, "%s %s-Key:\n", request.key.name(), secret ? "Private" : "Public") > 0);
    if (secret) print("priv", request.key.our_secret_key());
    print("pub", request.key.public_key());
    return 1;
}

template <int (*Write)(const Request&)>
int encode(void* state, OSSL_CORE_BIO* out, const void* key, const OSSL_PARAM* abstract, int selection,
           OSSL_PASSPHRASE_CALLBACK* ask, void* asked) {
    if (key == nullptr || abstract != nullptr) throw Refusal(PROV_R_MISSING_KEY, "only a key can be encoded");
    const auto& encoder = as<Encoder>(state);
    return Write({encoder, as<Key>(key), open_stream(*encoder.offer, out).get(), selection, ask, asked}) > 0 ? 1 : 0;
}

void* new_encoder(const Offer& offer) { return new Encoder{&offer}; }

constexpr std::array<OSSL_PARAM, 3> settable = {listed(OSSL_ENCODER_PARAM_CIPHER, OSSL_PARAM_UTF8_STRING),
                                                listed(OSSL_ENCODER_PARAM_PROPERTIES, OSSL_PARAM_UTF8_STRING)};

int set_params(void* state, const OSSL_PARAM* params) {
    const auto take = [&](const char* name, std::optional<std::string>& setting) {
        const OSSL_PARAM* param = OSSL_PARAM_locate_const(params, name);
        if (param == nullptr) return;
        const char* text = nullptr;
        expect(OSSL_PARAM_get_utf8_string_ptr(param, &text) == 1);
        setting = text != nullptr ? std::optional<std::string>(text) : std::nullopt;
    };
    take(OSSL_ENCODER_PARAM_CIPHER, as<Encoder>(state).cipher);
    take(OSSL_ENCODER_PARAM_PROPERTIES, as<Encoder>(state).properties);
    return 1;
}

// For a key that another provider manages.
void* import_key(void* state, int selection, const OSSL_PARAM* params) {
    return new Key(Key::from_params(*as<Encoder>(state).offer, selection, params));
}

int selects_any_key(void* /*provider*/, int selection) {
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0 ? 1 : 0;
}

template <auto Write, auto DoesSelection>
Implementation encoder(const Offer& offer, const char* properties) {
    return {OSSL_OP_ENCODER,
            properties,
            {entry<new_encoder>(OSSL_FUNC_ENCODER_NEWCTX, offer), entry<destroy<Encoder>>(OSSL_FUNC_ENCODER_FREECTX),
             entry<set_params>(OSSL_FUNC_ENCODER_SET_CTX_PARAMS),
             entry<listing<settable, void*>>(OSSL_FUNC_ENCODER_SETTABLE_CTX_PARAMS),
             entry<DoesSelection>(OSSL_FUNC_ENCODER_DOES_SELECTION), entry<import_key>(OSSL_FUNC_ENCODER_IMPORT_OBJECT),
             entry<destroy<Key>>(OSSL_FUNC_ENCODER_FREE_OBJECT), entry<encode<Write>>(OSSL_FUNC_ENCODER_ENCODE)}};
}

}  // namespace

std::vector<Implementation> encoders(const Offer& offer) {
    constexpr auto secret = does_selection<OSSL_KEYMGMT_SELECT_PRIVATE_KEY>;
    constexpr auto open = does_selection<OSSL_KEYMGMT_SELECT_PUBLIC_KEY>;
    return {
        encoder<write_encrypted<Form::Der>, secret>(
            offer, "provider=pqcprovider,output=der,structure=EncryptedPrivateKeyInfo"),
        encoder<write_encrypted<Form::Pem>, secret>(
            offer, "provider=pqcprovider,output=pem,structure=EncryptedPrivateKeyInfo"),
        encoder<write_private<Form::Der>, secret>(offer, "provider=pqcprovider,output=der,structure=PrivateKeyInfo"),
        encoder<write_private<Form::Pem>, secret>(offer, "provider=pqcprovider,output=pem,structure=PrivateKeyInfo"),
        encoder<write_public<Form::Der>, open>(offer, "provider=pqcprovider,output=der,structure=SubjectPublicKeyInfo"),
        encoder<write_public<Form::Pem>, open>(offer, "provider=pqcprovider,output=pem,structure=SubjectPublicKeyInfo"),
        encoder<write_text, selects_any_key>(offer, "provider=pqcprovider,output=text")};
}

}  // namespace pqc::provider
