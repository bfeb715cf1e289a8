// OpenSSL with providers of one's choice, and TLS handshakes in memory.
#pragma once

#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace pqc::test {

using Data = std::vector<std::uint8_t>;

/// Empties the error queue.
inline std::string openssl_errors() {
    std::string text;
    ERR_print_errors_cb(
        [](const char* line, std::size_t size, void* to) {
            static_cast<std::string*>(to)->append(line, size);
            return 1;
        },
        &text);
    return text;
}

inline void must(bool succeeded) {
    if (!succeeded) throw std::runtime_error("OpenSSL failed: " + openssl_errors());
}

/// Null stays null.
template <class T, class Free>
std::shared_ptr<T> held(T* made, Free free) {
    return made == nullptr ? nullptr : std::shared_ptr<T>(made, free);
}

using KeyPointer = std::shared_ptr<EVP_PKEY>;

/// A library context with the default provider and these modules. It must outlive all that is made in it.
class Library {
public:
    explicit Library(const std::vector<std::string>& modules) {
        load("default");
        for (const std::string& module : modules) load(module);
    }

    [[nodiscard]] OSSL_LIB_CTX* get() const { return context_.get(); }

    [[nodiscard]] KeyPointer generate(const char* type) const {
        const auto operation = held(EVP_PKEY_CTX_new_from_name(get(), type, nullptr), EVP_PKEY_CTX_free);
        EVP_PKEY* key = nullptr;
        must(operation && EVP_PKEY_keygen_init(operation.get()) == 1 && EVP_PKEY_keygen(operation.get(), &key) == 1);
        return held(key, EVP_PKEY_free);
    }

    [[nodiscard]] std::shared_ptr<X509> self_signed(const KeyPointer& key) const {
        auto certificate = held(X509_new_ex(get(), nullptr), X509_free);
        X509* made = certificate.get();
        const auto name = held(X509_NAME_new(), X509_NAME_free);
        const auto* host = reinterpret_cast<const unsigned char*>("localhost");
        must(X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC, host, -1, -1, 0) == 1 &&
             X509_set_subject_name(made, name.get()) == 1 && X509_set_issuer_name(made, name.get()) == 1 &&
             X509_gmtime_adj(X509_getm_notBefore(made), -60) != nullptr &&
             X509_gmtime_adj(X509_getm_notAfter(made), 86400) != nullptr && X509_set_pubkey(made, key.get()) == 1 &&
             X509_sign(made, key.get(), nullptr) > 0);
        return certificate;
    }

private:
    void load(const std::string& name) {
        providers_.push_back(held(OSSL_PROVIDER_load(get(), name.c_str()), OSSL_PROVIDER_unload));
        must(providers_.back() != nullptr);
    }

    std::shared_ptr<OSSL_LIB_CTX> context_ = held(OSSL_LIB_CTX_new(), OSSL_LIB_CTX_free);
    std::vector<std::shared_ptr<OSSL_PROVIDER>> providers_;
};

struct Outcome {
    bool completed = false;
    std::string group;
    int alert = 0;  // the description of one that either side sent
};

/// A TLS 1.3 client and server with one group each, and no resumption. The client verifies the server's certificate.
class TlsPair {
public:
    struct Side {
        const Library& library;
        const char* group;
    };
    /// Gets each flight with its number; the client's hello is 0 and the server's answer 1.
    using Tamper = std::function<void(int, Data&)>;

    TlsPair(Side client, Side server, const char* key_type)
        : client_(context_for(client)), server_(context_for(server)) {
        const KeyPointer key = server.library.generate(key_type);
        const auto certificate = server.library.self_signed(key);
        must(SSL_CTX_use_cert_and_key(server_.get(), certificate.get(), key.get(), nullptr, 1) == 1 &&
             SSL_CTX_set_num_tickets(server_.get(), 0) == 1 &&
             X509_STORE_add_cert(SSL_CTX_get_cert_store(client_.get()), certificate.get()) == 1);
        SSL_CTX_set_verify(client_.get(), SSL_VERIFY_PEER, nullptr);
    }

    [[nodiscard]] Outcome handshake(const Tamper& tamper = {}) const {
        Outcome outcome;
        const auto client = connection(client_.get(), outcome), server = connection(server_.get(), outcome);
        SSL_set_connect_state(client.get());
        SSL_set_accept_state(server.get());
        SSL *from = client.get(), *to = server.get();
        for (int flight = 0; flight < 4; ++flight) {
            SSL_do_handshake(from);
            Data bytes(BIO_ctrl_pending(SSL_get_wbio(from)));
            BIO_read(SSL_get_wbio(from), bytes.data(), static_cast<int>(bytes.size()));
            if (tamper) tamper(flight, bytes);
            BIO_write(SSL_get_rbio(to), bytes.data(), static_cast<int>(bytes.size()));
            std::swap(from, to);
        }
        outcome.completed = SSL_is_init_finished(client.get()) == 1 && SSL_is_init_finished(server.get()) == 1;
        if (outcome.completed)
            outcome.group = SSL_group_to_name(from, static_cast<int>(SSL_get_negotiated_group(from)));
        return outcome;
    }

private:
    static std::shared_ptr<SSL_CTX> context_for(Side side) {
        auto context = held(SSL_CTX_new_ex(side.library.get(), nullptr, TLS_method()), SSL_CTX_free);
        must(context && SSL_CTX_set_min_proto_version(context.get(), TLS1_3_VERSION) == 1 &&
             SSL_CTX_set1_groups_list(context.get(), const_cast<char*>(side.group)) == 1);
        SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
        return context;
    }

    static std::shared_ptr<SSL> connection(SSL_CTX* context, Outcome& outcome) {
        auto side = held(SSL_new(context), SSL_free);
        SSL_set_bio(side.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
        SSL_set_app_data(side.get(), &outcome);
        SSL_set_info_callback(side.get(), [](const SSL* of, int event, int alert) {
            auto& seen = *static_cast<Outcome*>(SSL_get_app_data(of));
            if (event == SSL_CB_WRITE_ALERT && seen.alert == 0) seen.alert = alert & 0xff;
        });
        return side;
    }

    std::shared_ptr<SSL_CTX> client_, server_;
};

}  // namespace pqc::test
