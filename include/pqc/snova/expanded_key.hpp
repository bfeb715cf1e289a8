// Round 1's expanded secret key. Its body is the string A, B, c(S), d(S), T, P11, F12, F21, with the first half of the
// string in the low nibbles and the second half in the high nibbles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/parameters.hpp>

namespace pqc::detail::snova {

template <class D, class K>
struct ExpandedBody {
    static constexpr std::size_t oil_offset = KeyedMixers<D>::expanded_nibbles;
    static constexpr std::size_t oil_nibbles = D::v * D::o * D::block;
    static constexpr std::size_t forms_offset = oil_offset + oil_nibbles;
    static constexpr std::size_t half = (forms_offset + D::stream_nibbles) / 2;

    static void write(std::uint8_t* body, std::size_t at, gf16::Nibbles source, std::size_t count) {
        while (count != 0) {
            const bool high = at >= half;
            const std::size_t index = high ? at - half : at;
            // The kernel takes strings that start on a byte.
            const std::uint8_t lone = source[0];
            const bool on_byte = source.first % 2 == 0;
            const std::size_t run = on_byte ? std::min(count, half - index) : 1;
            if (on_byte) {
                K::unpack_halves(body + index, source.data + source.first / 2, high ? 4 : 0, run);
            } else {
                gf16::set_nibble(body + index, high ? 1 : 0, lone);
            }
            at += run;
            source = source.from(run);
            count -= run;
        }
    }

    // `buffer` has room for count + 1 elements.
    static gf16::Nibbles read(std::uint8_t* buffer, const std::uint8_t* body, std::size_t at, std::size_t count) {
        if (at >= half) {
            K::pack_halves(buffer, body + (at - half), 4, count);
        } else if (at + count <= half) {
            K::pack_halves(buffer, body + at, 0, count);
        } else {
            // The second half starts on a byte, so the first is moved on by a nibble if its length is odd.
            const std::size_t low = half - at;
            const std::size_t odd = low % 2;
            buffer[0] = static_cast<std::uint8_t>(body[at] << 4);
            K::pack_halves(buffer + odd, body + at + odd, 0, low - odd);
            K::pack_halves(buffer + odd + low / 2, body, 4, count - low);
            return {buffer, odd};
        }
        return {buffer};
    }
};

// The forms of an expanded key: P11, F12 and F21.
template <class D, class K>
class ExpandedForms {
    using Body = ExpandedBody<D, K>;

public:
    void open(const std::uint8_t* body) { body_ = body; }

    template <Part Quarter>
    gf16::Nibbles read(std::size_t first, std::size_t count) {
        if constexpr (Quarter == Part::P11) return read_public(Body::forms_offset + first, count);
        return Body::read(secret_.data(), body_, Body::forms_offset + first, count);
    }

    gf16::Nibbles mixing_constants() { return read_public(0, Body::oil_offset); }

    void load_oil(gf16::View t) {
        K::template from_blocks<D::l, D::o>(t, Body::read(secret_.data(), body_, Body::oil_offset, Body::oil_nibbles),
                                            D::v);
    }

    // Packs all the forms, in the order of the stream.
    void copy_to(std::uint8_t* packed) {
        for (std::size_t k = 0; k < D::forms; ++k) {
            for_each_band<D, K>(*this, k, [&](gf16::Nibbles band, std::size_t first_row, std::size_t rows) {
                constexpr std::size_t row = D::v * D::block;
                gf16::copy_nibbles(packed, D::offset(Part::P11, k) + first_row * row, band, rows * row);
            });
            gf16::copy_nibbles(packed, D::offset(Part::P12, k), whole<D, Part::P12>(*this, k), Body::oil_nibbles);
            gf16::copy_nibbles(packed, D::offset(Part::P21, k), whole<D, Part::P21>(*this, k), Body::oil_nibbles);
        }
    }

private:
    gf16::Nibbles read_public(std::size_t at, std::size_t count) {
        const gf16::Nibbles nibbles = Body::read(public_.data(), body_, at, count);
        // Public: P11 and the mixing constants follow from the public seed, and are now apart from the secret halves.
        ct::declassify(Bytes(nibbles.data, gf16::packed_bytes(nibbles.first + count)));
        return nibbles;
    }

    const std::uint8_t* body_;
    gf16::PackedString<K, std::max(band_nibbles<D, K>, Body::oil_offset) + 1> public_;
    // F12, F21 and T are each used up before the next is read.
    gf16::PackedString<K, Body::oil_nibbles + 1> secret_;
};

}  // namespace pqc::detail::snova
