#include "support/response_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "support/hex.hpp"

namespace pqc::test {
namespace {

constexpr std::size_t message_step = 33;  // record i signs 33 (i + 1) bytes

constexpr std::size_t misalignment = 1;

NistDrbg::Seed counting_seed() {
    NistDrbg::Seed seed{};
    std::iota(seed.begin(), seed.end(), std::uint8_t{0});
    return seed;
}

// Splits off room for one value, and soils it: an operation must not rely on what its outputs held. The values lie
// back to back, so most are misaligned.
MutableBytes take(MutableBytes& rest, std::size_t size) {
    const MutableBytes taken = rest.first(size);
    rest = rest.subspan(size);
    std::ranges::fill(taken, std::uint8_t{0xa5});
    return taken;
}

}  // namespace

KnownAnswerRng::KnownAnswerRng(Generator generator, const NistDrbg::Seed& seed) : state_(NistDrbg(seed)) {
    if (generator == Generator::Drbg) return;
    auto& shake = state_.emplace<1>();
    shake.absorb(seed);
    shake.absorb(std::array{static_cast<std::uint8_t>(generator == Generator::Shake1)});
}

bool KnownAnswerRng::operator()(MutableBytes out) {
    if (auto* drbg = std::get_if<0>(&state_)) (*drbg)(out);
    if (auto* shake = std::get_if<1>(&state_)) shake->squeeze(out);
    return true;
}

std::size_t ResponseFile::scratch_bytes(const Algorithm& algorithm, std::size_t records) {
    const std::size_t message = algorithm.kind == Kind::Signature ? message_step * records : 0;
    return misalignment + algorithm.public_key_bytes + algorithm.secret_key_bytes + message +
           algorithm.signature_bytes + algorithm.ciphertext_bytes + 2 * algorithm.shared_secret_bytes;
}

ResponseFile::ResponseFile(const Algorithm& algorithm, FileFormat format, MutableBytes scratch)
    : algorithm_(&algorithm), format_(format), scratch_(scratch), seeds_(format.generator, counting_seed()) {
    if (format.title.empty()) return;
    write("# ");
    write(format.title);
    write("\n\n");
}

std::optional<std::string_view> ResponseFile::add_record() {
    if (scratch_.size() < scratch_bytes(*algorithm_, count_ + 1)) return "the scratch memory is too small";
    const bool signs = algorithm_->kind == Kind::Signature;
    MutableBytes rest = scratch_.subspan(misalignment);
    const MutableBytes pk = take(rest, algorithm_->public_key_bytes);
    const MutableBytes sk = take(rest, algorithm_->secret_key_bytes);
    const MutableBytes message = take(rest, signs ? message_step * (count_ + 1) : 0);

    NistDrbg::Seed seed{};
    seeds_(seed);
    if (format_.title.empty() && count_ != 0) write("\n");
    write_number("count = ", count_++);
    write_bytes("seed = ", seed);
    if (signs) {
        seeds_(message);
        write_number("mlen = ", message.size());
        write_bytes("msg = ", message);
    }

    KnownAnswerRng rng(format_.generator, seed);
    if (!algorithm_->keygen(pk, sk, rng)) return "keygen failed";
    write_bytes("pk = ", pk);
    write_bytes("sk = ", sk);
    const auto fault = signs ? add_signature(pk, sk, message, rest, rng) : add_encapsulation(pk, sk, rest, rng);
    if (!format_.title.empty()) write("\n");
    return fault;
}

std::optional<std::string_view> ResponseFile::add_encapsulation(Bytes pk, Bytes sk, MutableBytes rest,
                                                                KnownAnswerRng& rng) {
    const MutableBytes ct = take(rest, algorithm_->ciphertext_bytes);
    const MutableBytes sent = take(rest, algorithm_->shared_secret_bytes);
    const MutableBytes received = take(rest, algorithm_->shared_secret_bytes);
    if (!algorithm_->encaps(ct, sent, pk, rng)) return "encaps failed";
    write_bytes("ct = ", ct);
    write_bytes("ss = ", sent);
    if (!algorithm_->decaps(received, sk, ct)) return "decaps failed";
    if (!std::ranges::equal(sent, received)) return "decaps gave another secret than encaps";
    return std::nullopt;
}

std::optional<std::string_view> ResponseFile::add_signature(Bytes pk, Bytes sk, Bytes message, MutableBytes rest,
                                                            KnownAnswerRng& rng) {
    const MutableBytes signature = take(rest, algorithm_->signature_bytes);
    if (!algorithm_->sign(signature, sk, message, rng)) return "sign failed";
    write_number("smlen = ", signature.size() + message.size());
    write_bytes("sm = ", signature, message);
    if (!algorithm_->verify(pk, message, signature)) return "verify refused the signature";
    return std::nullopt;
}

void ResponseFile::write(std::string_view text) {
    hash_.update({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void ResponseFile::write_number(std::string_view label, std::size_t value) {
    std::array<char, 20> digits{};
    write(label);
    write({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
    write("\n");
}

void ResponseFile::write_bytes(std::string_view label, Bytes first, Bytes second) {
    write(label);
    std::array<char, 128> digits{};
    for (Bytes bytes : {first, second}) {
        while (!bytes.empty()) {
            const std::size_t taken = std::min(bytes.size(), digits.size() / 2);
            write_hex(digits, bytes.first(taken), upper_hex_digits);
            write({digits.data(), 2 * taken});
            bytes = bytes.subspan(taken);
        }
    }
    write("\n");
}

}  // namespace pqc::test
