// One algorithm as a table of sizes and function pointers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>

#include <pqc/core/bytes.hpp>
#include <pqc/core/random.hpp>
#include <pqc/core/standing.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/on_spans.hpp>

namespace pqc::detail::runtime {

// Holds any algorithm's signer or verifier.
struct StreamRoom {
    alignas(64) std::array<std::uint8_t, 512> bytes;
};

// A signer's or a verifier's functions.
template <class Start, class Finish>
struct StreamTable {
    Start* start;  // makes the object, even if it fails
    void (*update)(StreamRoom&, Bytes);
    Finish* finish;
    void (*destroy)(StreamRoom&);
};

using SignerTable = StreamTable<Status(StreamRoom&, Bytes, RngRef), Status(StreamRoom&, MutableBytes)>;
using VerifierTable = StreamTable<Status(StreamRoom&, Bytes, Bytes), Status(StreamRoom&)>;

// The other kind's sizes are zero, and its functions null.
struct Table {
    std::string_view name;
    Standing standing{};
    std::size_t public_key_bytes = 0;
    std::size_t secret_key_bytes = 0;
    std::size_t ciphertext_bytes = 0;
    std::size_t shared_secret_bytes = 0;
    std::size_t signature_bytes = 0;

    Status (*keygen)(MutableBytes, MutableBytes, RngRef, MutableBytes) = nullptr;
    Status (*check)(Bytes) = nullptr;
    Status (*check_pair)(Bytes, Bytes, MutableBytes) = nullptr;
    Status (*encaps)(MutableBytes, MutableBytes, Bytes, RngRef, MutableBytes) = nullptr;
    Status (*decaps)(MutableBytes, Bytes, Bytes, MutableBytes) = nullptr;
    SignerTable signer{};
    VerifierTable verifier{};
};

template <class Stream>
struct StreamIn {
    static_assert(sizeof(Stream) <= sizeof(StreamRoom) && alignof(Stream) <= alignof(StreamRoom));

    template <class Second>
    static Status start(StreamRoom& room, Bytes key, Second second) {
        return (new (room.bytes.data()) Stream)->start(key, second);
    }
    static void update(StreamRoom& room, Bytes piece) { get(room).update(piece); }
    template <class... Outputs>
    static Status finish(StreamRoom& room, Outputs... outputs) {
        return get(room).finish(outputs...);
    }
    static void destroy(StreamRoom& room) { get(room).~Stream(); }

private:
    static Stream& get(StreamRoom& room) {
        void* const place = room.bytes.data();
        return *std::launder(static_cast<Stream*>(place));
    }
};

template <class Algorithm>
constexpr Table make_table() {
    using Spans = OnSpans<Algorithm>;
    Table table;
    table.name = Algorithm::name;
    table.standing = Algorithm::standing;
    table.public_key_bytes = Algorithm::PublicKey::size;
    table.secret_key_bytes = Algorithm::SecretKey::size;
    table.keygen = &Spans::keygen;
    table.check = &Spans::check;
    table.check_pair = &Spans::check_pair;
    if constexpr (requires { typename Algorithm::Ciphertext; }) {
        table.ciphertext_bytes = Algorithm::Ciphertext::size;
        table.shared_secret_bytes = Algorithm::SharedSecret::size;
        table.encaps = &Spans::template encaps<Bytes>;
        table.decaps = &Spans::template decaps<Bytes>;
    } else {
        using Signer = StreamIn<typename Spans::Signer>;
        using Verifier = StreamIn<typename Spans::Verifier>;
        table.signature_bytes = Algorithm::Signature::size;
        table.signer = {&Signer::template start<RngRef>, &Signer::update, &Signer::template finish<MutableBytes>,
                        &Signer::destroy};
        table.verifier = {&Verifier::template start<Bytes>, &Verifier::update, &Verifier::template finish<>,
                          &Verifier::destroy};
    }
    return table;
}

}  // namespace pqc::detail::runtime
