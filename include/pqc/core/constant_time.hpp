// Decisions on secrets without branches, and the one way to make a secret public.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <pqc/core/bytes.hpp>

#ifdef PQC_CHECK_SECRETS
// Defined by the constant-time checks, which watch every declassification.
extern "C" void pqc_declassified(const void* data, std::size_t size);
#endif

namespace pqc::detail::ct {

// Says that these bytes are public from here on. It costs nothing, except in the builds of those checks.
inline void declassify_bytes([[maybe_unused]] const void* data, [[maybe_unused]] std::size_t size) {
#ifdef PQC_CHECK_SECRETS
    pqc_declassified(data, size);
#endif
}

template <class T, std::size_t N>
void declassify(std::span<T, N> values) {
    declassify_bytes(values.data(), values.size_bytes());
}

template <std::integral T>
[[nodiscard]] T declassify(T value) {
    declassify_bytes(&value, sizeof value);
    return value;
}

// All ones or all zeros. Each mask passes through a volatile, so the optimiser cannot learn that it has two values
// and branch on it. Inner loops of kernels use the cheaper `opaque` of arch/barrier.hpp.
template <std::unsigned_integral Word>
class Mask {
public:
    static Mask from_bit(Word bit) { return Mask(static_cast<Word>(Word{0} - hide(bit))); }
    static Mask from_top_bit(Word word) { return from_bit(static_cast<Word>(word >> top_bit)); }
    static Mask is_zero(Word word) { return from_top_bit(static_cast<Word>(~word & (word - 1))); }
    static Mask is_nonzero(Word word) { return ~is_zero(word); }
    static Mask is_equal(Word a, Word b) { return is_zero(static_cast<Word>(a ^ b)); }
    static Mask is_less(Word a, Word b) { return from_top_bit(static_cast<Word>(a ^ ((a ^ b) | ((a - b) ^ b)))); }

    [[nodiscard]] Word value() const { return bits_; }
    [[nodiscard]] Word keep(Word word) const { return static_cast<Word>(word & bits_); }
    [[nodiscard]] Word select(Word if_set, Word if_clear) const {
        return static_cast<Word>(if_clear ^ (bits_ & (if_set ^ if_clear)));
    }
    // `out` may be one of the inputs.
    void select(MutableBytes out, Bytes if_set, Bytes if_clear) const {
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<std::uint8_t>(select(if_set[i], if_clear[i]));
    }

    Mask operator~() const { return Mask(static_cast<Word>(~bits_)); }
    Mask operator&(Mask other) const { return Mask(static_cast<Word>(bits_ & other.bits_)); }
    Mask operator|(Mask other) const { return Mask(static_cast<Word>(bits_ | other.bits_)); }

private:
    static constexpr int top_bit = std::numeric_limits<Word>::digits - 1;

    explicit Mask(Word bits) : bits_(bits) {}

    static Word hide(Word word) {
        const volatile Word hidden = word;
        return hidden;
    }

    Word bits_;
};

template <class Word>
[[nodiscard]] bool declassify(Mask<Word> mask) {
    return declassify(mask.value()) != 0;
}

using WordMask = Mask<std::size_t>;

// Whether two strings of the same length are equal.
inline WordMask equal(Bytes a, Bytes b) {
    std::size_t difference = 0;
    std::size_t i = 0;
    for (; i + sizeof difference <= a.size(); i += sizeof difference) {
        difference |= load_le<std::size_t>(&a[i]) ^ load_le<std::size_t>(&b[i]);
    }
    for (; i < a.size(); ++i) difference |= static_cast<std::size_t>(a[i] ^ b[i]);
    return WordMask::is_zero(difference);
}

}  // namespace pqc::detail::ct
