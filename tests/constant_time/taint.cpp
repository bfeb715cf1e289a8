// Runs under valgrind, with every coin marked as undefined: a branch or an address that depends on a secret is then an
// error. Usage: taint POLICY, or `taint leak` for the case that valgrind must catch.
#include <valgrind/memcheck.h>

#include <array>
#include <cstdio>
#include <string_view>

#include <pqc/pqc.hpp>

#include "support/seeded_rng.hpp"

namespace {

constexpr int skipped = 77;

class SecretCoins {
public:
    bool operator()(std::span<std::uint8_t> out) {
        source_.fill(out);
        VALGRIND_MAKE_MEM_UNDEFINED(out.data(), out.size());
        return true;
    }

private:
    pqc::test::SeededRng source_;
};

template <class Value>
void publish(const Value& value) {
    VALGRIND_MAKE_MEM_DEFINED(value.bytes().data(), Value::size);
}

template <class Algorithm>
bool round_trip() {
    SecretCoins coins;
    const auto keys = Algorithm::keygen(coins);
    if (!keys) return false;
    publish(keys->public_key);
    if constexpr (requires { typename Algorithm::Ciphertext; }) {
        auto sent = Algorithm::encaps(keys->public_key, coins);
        if (!sent) return false;
        publish(sent->ciphertext);
        const bool agreed = *Algorithm::decaps(keys->secret_key, sent->ciphertext) == sent->shared_secret;
        sent->ciphertext.bytes()[0] ^= 1;
        return agreed && *Algorithm::decaps(keys->secret_key, sent->ciphertext) != sent->shared_secret;
    } else {
        const auto message = pqc::bytes_of("message");
        const auto signature = Algorithm::sign(keys->secret_key, message, coins);
        if (!signature) return false;
        publish(*signature);
        return static_cast<bool>(Algorithm::verify(keys->public_key, message, *signature));
    }
}

template <class Policy>
int check() {
    if (!Policy::available()) return skipped;
    const auto all = []<class... Algorithms>() {
        return (round_trip<typename Algorithms::template with<Policy>>() && ...);
    };
    return all.template operator()<pqc::hqc_1_v5_1, pqc::hqc_r4_128, pqc::snova_i_k, pqc::snova_r1_25_8_16_3_esk,
                                   pqc::perk_128_fast_3>()
               ? 0
               : 1;
}

int leak() {
    std::array<std::uint8_t, 1> secret{};
    SecretCoins()(secret);
    if (secret[0] == 1) std::puts("one");
    return 0;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string_view choice = count == 2 ? arguments[1] : "";
    if (choice == "Portable") return check<pqc::arch::Portable>();
    if (choice == "Avx2") return check<pqc::arch::Avx2>();
    return choice == "leak" ? leak() : 2;
}
