// The numbers and OIDs that stand for each key type, which openssl.cnf may change.
#include <openssl/objects.h>

#include <array>
#include <charconv>
#include <string_view>

#include "offer.hpp"

namespace pqc::provider {
namespace {

// OpenSSL looks a key type up by its OID in a buffer of 50 characters.
constexpr std::size_t longest_oid = 49;

struct Settings {
    // Null if the provider's section has no such line.
    [[nodiscard]] const char* find(const std::string& name) const {
        char* value = nullptr;
        std::array params = {OSSL_PARAM_construct_utf8_ptr(name.c_str(), &value, 0), OSSL_PARAM_construct_end()};
        expect(get_params(core, params.data()) == 1);
        return value;
    }

    const OSSL_CORE_HANDLE* core;
    OSSL_FUNC_core_get_params_fn* get_params;
};

unsigned code_point_in(std::string_view text, const std::string& setting) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (hexadecimal) text.remove_prefix(2);
    std::uint16_t number = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number, hexadecimal ? 16 : 10);
    if (number == 0 || read.ptr != text.data() + text.size())
        throw Refusal(PROV_R_INVALID_DATA, setting + " must be a number from 1 to 65535, such as 0xFEC1");
    return number;
}

Owned<ASN1_OBJECT, ASN1_OBJECT_free> parse_oid(const char* text) {
    const Quietly quietly;
    return Owned<ASN1_OBJECT, ASN1_OBJECT_free>(OBJ_txt2obj(text, 1));
}

std::string oid_in(const char* text, const std::string& setting) {
    std::array<char, longest_oid + 1> again{};
    if (std::string_view(text).size() <= longest_oid) {
        if (const auto oid = parse_oid(text)) OBJ_obj2txt(again.data(), again.size(), oid.get(), 1);
    }
    if (again[0] == '\0' || std::string_view(again.data()) != text)
        throw Refusal(PROV_R_INVALID_DATA, setting + " must be an OID of at most 49 digits and dots");
    return text;
}

void require_distinct(const Offers& offers) {
    for (const Offer& a : offers) {
        for (const Offer& b : std::span(offers).first(a.index())) {
            const bool same_number = a.type->use == b.type->use && a.code_point != 0 && a.code_point == b.code_point;
            if (same_number || (!a.oid.empty() && a.oid == b.oid))
                throw Refusal(PROV_R_INVALID_DATA,
                              std::string(b.type->name) + " and " + a.type->name + " have the same identifier");
        }
    }
}

// OpenSSL has one table of OIDs for the whole process, where another copy of the provider may have been first.
int register_oid(const Offer& offer) {
    const KeyType& type = *offer.type;
    const auto oid = parse_oid(offer.oid.c_str());
    if (OBJ_obj2nid(oid.get()) == NID_undef) {
        const Quietly quietly;
        const char* name = OBJ_sn2nid(type.name) == NID_undef ? type.name : offer.oid.c_str();
        OBJ_create(offer.oid.c_str(), name, name);
    }
    const int nid = OBJ_obj2nid(oid.get());
    expect(nid != NID_undef);
    const std::string name = OBJ_nid2sn(nid);
    if (name != type.name && name != offer.oid && (type.alias == nullptr || name != type.alias))
        throw Refusal(PROV_R_INVALID_DATA, "the OID of " + std::string(type.name) + " already stands for " + name);
    if (type.use == Use::Signature && OBJ_find_sigid_algs(nid, nullptr, nullptr) == 0)
        expect(OBJ_add_sigid(nid, NID_undef, nid) == 1);
    return nid;
}

}  // namespace

void assign_identifiers(Offers& offers, const OSSL_CORE_HANDLE* core, OSSL_FUNC_core_get_params_fn* get_params) {
    const Settings settings{core, get_params};
    for (Offer& offer : offers) {
        const KeyType& type = *offer.type;
        offer.names = type.name;
        if (type.alias != nullptr) offer.names += std::string(":") + type.alias;
        if (type.code_point != 0) {
            const std::string setting = std::string(type.use == Use::Group ? "group." : "sigalg.") + type.name;
            const char* value = settings.find(setting);
            offer.code_point = value != nullptr ? code_point_in(value, setting) : type.code_point;
        }
        if (type.oid != nullptr) {
            const std::string setting = std::string("oid.") + type.name;
            const char* value = settings.find(setting);
            offer.oid = value != nullptr ? oid_in(value, setting) : type.oid;
            offer.names += ":" + offer.oid;
        }
    }
    require_distinct(offers);
    for (Offer& offer : offers) {
        if (offer.algorithm != nullptr && !offer.oid.empty()) offer.nid = register_oid(offer);
    }
}

}  // namespace pqc::provider
