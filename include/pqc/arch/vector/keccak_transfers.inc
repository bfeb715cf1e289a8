// Moves words between byte streams and Keccak states in vector lanes. Each target region includes this file inside a
// namespace of its own. `Ops` supplies:
//   Word, lanes                        a vector, and how many 64-bit words it holds
//   load(words), store(words, a)       at any alignment
//   add(a, b)                          XOR
//   load_pair(sources, offset, a, b)   two adjacent words of each stream, transposed into two Words
//   store_pair(sinks, offset, a, b)    the reverse

// `count` is at least 2: an odd last word comes in a pair that overlaps the one before.
template <class Ops>
struct Transfers {
    static void add_words(std::uint64_t* words, keccak::Sources<Ops::lanes> sources, std::size_t count) {
        typename Ops::Word a;
        typename Ops::Word b;
        for (std::size_t w = 0; w + 2 <= count; w += 2) {
            Ops::load_pair(sources.data(), 8 * w, a, b);
            add_word(words + w * Ops::lanes, a);
            add_word(words + (w + 1) * Ops::lanes, b);
        }
        if (count % 2 != 0) {
            Ops::load_pair(sources.data(), 8 * (count - 2), a, b);
            add_word(words + (count - 1) * Ops::lanes, b);
        }
    }

    static void read_words(const std::uint64_t* words, keccak::Sinks<Ops::lanes> sinks, std::size_t count) {
        for (std::size_t w = 0; w + 2 <= count; w += 2) read_pair(words, sinks.data(), w);
        if (count % 2 != 0) read_pair(words, sinks.data(), count - 2);
    }

private:
    PQC_INLINE static void add_word(std::uint64_t* words, typename Ops::Word word) {
        Ops::store(words, Ops::add(Ops::load(words), word));
    }

    PQC_INLINE static void read_pair(const std::uint64_t* words, std::uint8_t* const* sinks, std::size_t w) {
        Ops::store_pair(sinks, 8 * w, Ops::load(words + w * Ops::lanes), Ops::load(words + (w + 1) * Ops::lanes));
    }
};
