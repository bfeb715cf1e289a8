#include "support/nist_drbg.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace pqc::test {
namespace {

using Block = std::array<std::uint8_t, 16>;

constexpr std::uint8_t times_x(int a) { return static_cast<std::uint8_t>((a << 1) ^ ((a >> 7) * 0x1b)); }

// Inversion in GF(256), through the powers of the generator x + 1, and then the affine map of FIPS 197.
constexpr auto sbox = [] {
    std::array<std::uint8_t, 255> power{1};
    for (std::size_t i = 1; i < power.size(); ++i) power[i] = power[i - 1] ^ times_x(power[i - 1]);
    std::array<std::uint8_t, 256> table{0x63};
    for (std::size_t i = 0; i < power.size(); ++i) {
        const std::uint8_t inverse = power[(255 - i) % 255];
        table[power[i]] = 0x63;
        for (int shift = 0; shift < 5; ++shift) table[power[i]] ^= std::rotl(inverse, shift);
    }
    return table;
}();

Block substitute_and_shift_rows(const Block& in) {
    Block out{};
    for (std::size_t i = 0; i < 16; ++i) out[i] = sbox[in[5 * i % 16]];
    return out;
}

Block mix_columns(const Block& in) {
    Block out{};
    for (std::size_t i = 0; i < 16; ++i) {
        const auto below = [&](std::size_t rows) { return in[i / 4 * 4 + (i + rows) % 4]; };
        out[i] = static_cast<std::uint8_t>(times_x(in[i] ^ below(1)) ^ below(1) ^ below(2) ^ below(3));
    }
    return out;
}

Block encrypt(const std::array<std::uint8_t, 240>& round_keys, Block state) {
    for (std::size_t round = 0; round <= 14; ++round) {
        if (round != 0) state = substitute_and_shift_rows(state);
        if (round != 0 && round != 14) state = mix_columns(state);
        for (std::size_t i = 0; i < 16; ++i) state[i] ^= round_keys[16 * round + i];
    }
    return state;
}

}  // namespace

NistDrbg::NistDrbg(const Seed& seed) {
    set_key(std::array<std::uint8_t, 32>{});
    update(seed);
}

bool NistDrbg::operator()(std::span<std::uint8_t> out) {
    keystream(out);
    update({});
    return true;
}

void NistDrbg::set_key(std::span<const std::uint8_t, 32> key) {
    std::ranges::copy(key, round_keys_.begin());
    for (std::size_t i = key.size(); i < round_keys_.size(); ++i) {
        const std::size_t position = i % 32;
        std::uint8_t previous = round_keys_[i - 4];
        if (position < 4) previous = sbox[round_keys_[i - position - 4 + (position + 1) % 4]];
        if (position == 0) previous ^= static_cast<std::uint8_t>(1U << (i / 32 - 1));
        if (position / 4 == 4) previous = sbox[previous];
        round_keys_[i] = round_keys_[i - 32] ^ previous;
    }
}

void NistDrbg::keystream(std::span<std::uint8_t> out) {
    while (!out.empty()) {
        for (std::size_t i = counter_.size(); i-- > 0;) {
            if (++counter_[i] != 0) break;
        }
        const Block block = encrypt(round_keys_, counter_);
        const std::size_t taken = std::min(out.size(), block.size());
        std::copy_n(block.begin(), taken, out.begin());
        out = out.subspan(taken);
    }
}

void NistDrbg::update(const Seed& mix) {
    Seed next{};
    keystream(next);
    for (std::size_t i = 0; i < next.size(); ++i) next[i] ^= mix[i];
    set_key(std::span(next).first<32>());
    std::ranges::copy(std::span(next).last<16>(), counter_.begin());
}

}  // namespace pqc::test
