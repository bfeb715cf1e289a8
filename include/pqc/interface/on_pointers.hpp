// An algorithm's operations with the arguments of NIST's C functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/on_spans.hpp>

namespace pqc::detail {

template <class Algorithm, class Length, auto RandomBytes>
class OnPointers {
    using Spans = OnSpans<Algorithm>;
    static constexpr std::size_t pk_bytes = Algorithm::PublicKey::size;
    static constexpr std::size_t sk_bytes = Algorithm::SecretKey::size;

public:
    static int keypair(std::uint8_t* pk, std::uint8_t* sk) {
        return code(Spans::keygen({pk, pk_bytes}, {sk, sk_bytes}, rng));
    }

    static int enc(std::uint8_t* ct, std::uint8_t* ss, const std::uint8_t* pk) {
        return code(
            Spans::encaps({ct, Algorithm::Ciphertext::size}, {ss, Algorithm::SharedSecret::size}, {pk, pk_bytes}, rng));
    }

    static int dec(std::uint8_t* ss, const std::uint8_t* ct, const std::uint8_t* sk) {
        return code(
            Spans::decaps({ss, Algorithm::SharedSecret::size}, {sk, sk_bytes}, {ct, Algorithm::Ciphertext::size}));
    }

    static int signature(std::uint8_t* sig, Length* siglen, const std::uint8_t* m, Length mlen,
                         const std::uint8_t* sk) {
        constexpr std::size_t size = Algorithm::Signature::size;
        const Status status = std::in_range<std::size_t>(mlen)
                                  ? Spans::sign({sig, size}, {sk, sk_bytes}, bytes(m, mlen), rng)
                                  : zero_on_failure(Error::WrongLength, MutableBytes(sig, size));
        *siglen = status ? size : 0;
        return code(status);
    }

    static int verify(const std::uint8_t* sig, Length siglen, const std::uint8_t* m, Length mlen,
                      const std::uint8_t* pk) {
        if (siglen != Algorithm::Signature::size || !std::in_range<std::size_t>(mlen)) return failure;
        return code(Spans::verify({pk, pk_bytes}, bytes(m, mlen), bytes(sig, siglen)));
    }

    // `m` may lie anywhere in `sm`, so it is moved behind the signature first, and back if signing fails.
    static int sign(std::uint8_t* sm, Length* smlen, const std::uint8_t* m, Length mlen, const std::uint8_t* sk) {
        constexpr std::size_t size = Algorithm::Signature::size;
        *smlen = 0;
        if (mlen > std::numeric_limits<std::size_t>::max() - size) return failure;
        const Bytes message = bytes(m, mlen);
        const MutableBytes whole(sm, size + message.size());
        const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(m) - reinterpret_cast<std::uintptr_t>(sm);
        move(sm + size, message);
        if (Spans::sign(whole.first(size), {sk, sk_bytes}, whole.subspan(size), rng)) {
            *smlen = whole.size();
            return 0;
        }
        const bool overlaps = offset < whole.size() || 0 - offset < message.size();
        if (overlaps) move(const_cast<std::uint8_t*>(m), whole.subspan(size));
        return failure;
    }

    // Writes to `m`, which may overlap `sm`, only if the signature is valid.
    static int open(std::uint8_t* m, Length* mlen, const std::uint8_t* sm, Length smlen, const std::uint8_t* pk) {
        constexpr std::size_t size = Algorithm::Signature::size;
        *mlen = 0;
        if (smlen < size || verify(sm, size, sm + size, smlen - size, pk) != 0) return failure;
        move(m, bytes(sm + size, smlen - size));
        *mlen = smlen - size;
        return 0;
    }

private:
    static constexpr int failure = -1;
    static constexpr auto rng = [](MutableBytes out) { return RandomBytes(out.data(), out.size()) == 0; };

    static int code(Status status) { return status ? 0 : failure; }
    static Bytes bytes(const std::uint8_t* data, Length size) { return {data, static_cast<std::size_t>(size)}; }
    static void move(std::uint8_t* target, Bytes source) {
        if (!source.empty()) std::memmove(target, source.data(), source.size());
    }
};

}  // namespace pqc::detail
