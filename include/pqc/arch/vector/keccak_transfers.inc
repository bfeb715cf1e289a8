// Copies words from Keccak states in vector lanes to byte streams. Each target region includes this file inside a
// namespace of its own. `Ops` supplies:
//   lanes                              how many 64-bit words a vector holds
//   load(words)                        a vector, at any alignment
//   store_pair(sinks, offset, a, b)    writes lane i of a, and then of b, to stream i

// `count` is at least 2: an odd last word comes in a pair that overlaps the one before.
template <class Ops>
struct Transfers {
    static void read_words(const std::uint64_t* words, keccak::Sinks<Ops::lanes> sinks, std::size_t count) {
        for (std::size_t w = 0; w + 2 <= count; w += 2) read_pair(words, sinks.data(), w);
        if (count % 2 != 0) read_pair(words, sinks.data(), count - 2);
    }

private:
    PQC_INLINE static void read_pair(const std::uint64_t* words, std::uint8_t* const* sinks, std::size_t w) {
        Ops::store_pair(sinks, 8 * w, Ops::load(words + w * Ops::lanes), Ops::load(words + (w + 1) * Ops::lanes));
    }
};
