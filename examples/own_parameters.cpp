// A parameter set of one's own gets the tuned kernels. Nothing checks that it is secure; this one is not.
#include <cstddef>
#include <cstdio>
#include <string_view>

#include <pqc/snova.hpp>

namespace {

struct Toy {
    static constexpr std::string_view name = "snova-toy";
    static constexpr pqc::Standing standing = pqc::Standing::Custom;
    static constexpr pqc::snova::Round round = pqc::snova::Round::One;
    static constexpr pqc::snova::KeyFormat key_format = pqc::snova::KeyFormat::Seeds;
    static constexpr std::size_t v = 12, o = 4, l = 4;
};

}  // namespace

int main() {
    using Sig = pqc::Snova<Toy>;
    const auto keys = Sig::keygen();
    if (!keys) return 1;
    const auto signature = Sig::sign(keys->secret_key, pqc::bytes_of("hello"));
    if (!signature || !Sig::verify(keys->public_key, pqc::bytes_of("hello"), *signature)) return 1;
    std::printf("public key %zu bytes, signature %zu\n", Sig::PublicKey::size, Sig::Signature::size);
}
