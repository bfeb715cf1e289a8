// The body of `flip_bits`, for the `Method` in scope. See support.hpp.

inline void flip_bits(std::uint8_t* dense, std::size_t size, const std::uint16_t* positions, std::size_t count) {
    constexpr std::size_t row_vectors = 8;
    constexpr std::size_t row_bytes = 32 * row_vectors;
    alignas(32) std::array<std::uint8_t, 32> row_sets;
    for (std::size_t first = 0; first < count; first += 8) {
        const Octet octet(positions + first, count - first);
        for (std::size_t pass = 0; pass < Method::passes; ++pass) {
            store(row_sets.data(), Method::part(octet.by_row(), pass));
            const __m256i whole_map = Method::whole_map(octet, positions + first, pass);
            std::array<Register, row_vectors> sets;
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < row_vectors; ++i) sets[i].bytes = Method::part(octet.by_byte(i), pass);

            const auto add_row = [&](std::size_t row, std::size_t vectors) {
                const __m256i map = Method::restricted(whole_map, _mm256_set1_epi8(static_cast<char>(row_sets[row])));
                PQC_UNROLL(8)
                for (std::size_t i = 0; i < row_vectors; ++i) {
                    std::uint8_t* const at = dense + row * row_bytes + 32 * i;
                    if (i < vectors) store(at, _mm256_xor_si256(load(at), Method::apply(map, sets[i].bytes)));
                }
            };
            for (std::size_t row = 0; row < size / row_bytes; ++row) add_row(row, row_vectors);
            if (size % row_bytes != 0) add_row(size / row_bytes, size % row_bytes / 32);
        }
    }
    wipe(row_sets);
}
