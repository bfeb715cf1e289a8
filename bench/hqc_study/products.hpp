// Cyclic products that lose to the library's on the Cortex-M4.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/portable/gaps.hpp>

namespace study {

template <std::size_t N>
class Baselines {
    using Element = pqc::detail::gf2::Words<N>;
    static constexpr std::size_t words = Element::count;

public:
    // The paper's first technique as it states it, with the rotation that the ring needs. The word offset is secret.
    void shift_and_add(std::uint8_t* product, const std::uint8_t* factor, std::span<const std::uint16_t> support) {
        Element::load(a_.data(), factor);
        full_ = {};
        for (const std::uint32_t position : support) {
            std::uint32_t* const sum = &full_[position / 32];
            std::uint32_t carry = 0;
            for (std::size_t i = 0; i < words; ++i) {
                sum[i] ^= (a_[i] << (position % 32)) | carry;
                carry = a_[i] >> 1 >> (31 - position % 32);
            }
            sum[words] ^= carry;
        }
        fold(product);
    }

    // What the paper replaces: Karatsuba on two dense factors, here down to single words.
    void karatsuba(std::uint8_t* product, const std::uint8_t* factor, const std::uint8_t* dense_secret) {
        Element::load(a_.data(), factor);
        Element::load(b_.data(), dense_secret);
        karatsuba(full_.data(), a_.data(), b_.data(), words, scratch_.data());
        fold(product);
    }

private:
    // Integer products of bits four apart: no sum passes eight, so no carry reaches a bit that is kept.
    static std::uint64_t carryless(std::uint32_t a, std::uint32_t b) {
        std::uint64_t product = 0;
        PQC_UNROLL(4)
        for (unsigned phase = 0; phase < 4; ++phase) {
            std::uint64_t sum = 0;
            PQC_UNROLL(4)
            for (unsigned i = 0; i < 4; ++i) {
                sum ^= std::uint64_t{a & (0x11111111U << i)} * (b & (0x11111111U << ((phase - i) % 4)));
            }
            product |= sum & (0x1111111111111111U << phase);
        }
        return product;
    }

    static void karatsuba(std::uint32_t* out, const std::uint32_t* a, const std::uint32_t* b, std::size_t size,
                          std::uint32_t* scratch) {
        if (size == 1) {
            const std::uint64_t product = carryless(a[0], b[0]);
            out[0] = static_cast<std::uint32_t>(product);
            out[1] = static_cast<std::uint32_t>(product >> 32);
            return;
        }
        const std::size_t high = size / 2;
        const std::size_t low = size - high;
        for (std::size_t i = 0; i < low; ++i) {
            out[i] = a[i] ^ (i < high ? a[low + i] : 0);
            out[low + i] = b[i] ^ (i < high ? b[low + i] : 0);
        }
        karatsuba(scratch, out, out + low, low, scratch + 2 * low);
        karatsuba(out, a, b, low, scratch + 2 * low);
        karatsuba(out + 2 * low, a + low, b + low, high, scratch + 2 * low);
        for (std::size_t i = 0; i < 2 * low; ++i) scratch[i] ^= out[i] ^ (i < 2 * high ? out[2 * low + i] : 0);
        for (std::size_t i = 0; i < size; ++i) out[low + i] ^= scratch[i];
    }

    void fold(std::uint8_t* product) {
        for (std::size_t i = 0; i < words; ++i) {
            full_[i] ^= (full_[words - 1 + i] >> Element::top_bits) | (full_[words + i] << (32 - Element::top_bits));
        }
        Element::store(product, full_.data());
    }

    std::array<std::uint32_t, words> a_{}, b_{};
    std::array<std::uint32_t, 2 * words> full_{};
    std::array<std::uint32_t, 2 * words + 64> scratch_{};
};

}  // namespace study
