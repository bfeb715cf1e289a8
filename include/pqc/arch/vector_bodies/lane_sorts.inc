// As many sorts at once as a vector has 16-bit lanes, so that a comparator is a minimum and a maximum with no shuffle.
// Include it once per target region, in a namespace of its own, after network_plan.hpp.

#include <pqc/arch/portable/sorting_network.inc>

// A vector is made of 128-bit blocks.
template <class T>
concept LaneSortOps = requires(typename T::Vector a, std::uint32_t* words, const std::uint8_t** in, std::uint8_t** out,
                               std::size_t offset) {
    requires sizeof a == 2 * T::lanes;
    requires T::block >= 2;           // How many vectors a network may keep in registers.
    a = (a | a) ^ T::add(a, a);       // Of 16-bit words. On x86, + would add signed 64-bit lanes, which overflow.
    a = T::repeat(1);                 // In every 16-bit word.
    T::store(words, T::load(words));  // At any alignment.
    T::store_blocks(out, offset, T::load_blocks(in, offset));    // Block b is at row 8 * b, plus the offset.
    a = T::zip_low(a, T::zip_high(a, a));                        // Each interleaves the words of half of each block.
    a = T::even_words(T::odd_words(a, a), T::even_bytes(a, a));  // The first gives a[0], b[0], a[2], b[2], ...
    T::template exchange<16>(a, a);  // Leaves in the first the smaller of each two unsigned integers.
    T::template exchange<32>(a, a);
    *words = T::zero_words(a);  // A bit for each word that is zero: first the even words, then the odd ones.
};

template <class Ops, unsigned Bits>
struct LaneCells {
    using Cell = typename Ops::Vector;
    using Word = std::uint32_t;
    static constexpr std::size_t words = Ops::lanes / 2;
    static constexpr std::size_t block = Ops::block;
    static constexpr std::size_t window = 8;

    PQC_INLINE static Cell load(const Word* source) { return Ops::load(source); }
    PQC_INLINE static void store(Word* target, Cell cell) { Ops::store(target, cell); }
    PQC_INLINE static void exchange(Cell& low, Cell& high) { Ops::template exchange<Bits>(low, high); }
};

// The first half of the jobs take the even lanes, and the others the odd ones. Each half is sorted as
// key << 16 | index << 8 in 32-bit lanes. A second sort, of index << 8 | rank in all lanes, inverts the permutations.
template <class Ops, std::size_t N>
class LaneSorts {
    static_assert(LaneSortOps<Ops>);
    using Vector = typename Ops::Vector;
    using KeySort = Network<LaneCells<Ops, 32>, N>;
    using IndexSort = Network<LaneCells<Ops, 16>, N>;
    static constexpr std::size_t lanes = Ops::lanes;
    static constexpr std::size_t cell_words = lanes / 2;
    static constexpr std::size_t cells = std::max(KeySort::cells, fq::padded(N));
    static constexpr std::size_t half_words = cell_words * cells;

public:
    static constexpr std::size_t scratch_words = 2 * half_words;

    static std::uint32_t run(std::span<const SortJob<N>> jobs, std::uint32_t* scratch) {
        const std::uint8_t* keys[lanes];
        std::uint8_t* routes[lanes];
        // Idle lanes repeat the first job, and write where the second half was.
        auto* const nowhere = reinterpret_cast<std::uint8_t*>(scratch + half_words);
        PQC_SCALAR_LOOP
        for (std::size_t job = jobs.size(); job < lanes; ++job) {
            keys[lane_of(job)] = jobs[0].keys;
            routes[lane_of(job)] = nowhere;
        }
        PQC_SCALAR_LOOP
        for (std::size_t job = 0; job < jobs.size(); ++job) {
            keys[lane_of(job)] = jobs[job].keys;
            routes[lane_of(job)] = jobs[job].route->data();
        }
        load_keys(scratch, keys);
        // The routes are too many to stay in the nearest cache, and the sorts leave time to fetch them.
        for (const SortJob<N>& job : jobs) {
            for (std::size_t j = 0; j < N; j += 64) __builtin_prefetch(job.route->data() + j);
        }
        KeySort::sort(scratch);
        if (jobs.size() > lanes / 2) KeySort::sort(scratch + half_words);
        const std::uint32_t ties = rank_indices(scratch);
        IndexSort::sort(scratch);
        store_ranks(routes, scratch);
        return ties;
    }

private:
    static constexpr std::size_t lane_of(std::size_t job) { return 2 * job % lanes + 2 * job / lanes; }

    // Transposes the 8 x 8 words of each block.
    PQC_INLINE static void transpose(Vector (&rows)[8]) {
        PQC_UNROLL(3)
        for (int pass = 0; pass < 3; ++pass) {
            Vector mixed[8];
            PQC_UNROLL(4)
            for (std::size_t i = 0; i < 4; ++i) {
                mixed[2 * i] = Ops::zip_low(rows[i], rows[i + 4]);
                mixed[2 * i + 1] = Ops::zip_high(rows[i], rows[i + 4]);
            }
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) rows[i] = mixed[i];
        }
    }

    PQC_INLINE static void load_keys(std::uint32_t* x, const std::uint8_t* const* keys) {
        Vector index = Ops::repeat(0);
        PQC_UNROLL(1)
        for (std::size_t j = 0; j < N; j += 8) {
            Vector block[8];
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) block[i] = Ops::load_blocks(keys + i, 2 * j);
            transpose(block);
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                Ops::store(x + cell_words * (j + i), Ops::even_words(index, block[i]));
                Ops::store(x + cell_words * (j + i) + half_words, Ops::odd_words(index, block[i]));
                index = Ops::add(index, Ops::repeat(0x100));
            }
        }
        PQC_UNROLL(1)
        for (std::size_t j = N; j != KeySort::cells; ++j) {
            Ops::store(x + cell_words * j, Ops::repeat(0xffff));
            Ops::store(x + cell_words * j + half_words, Ops::repeat(0xffff));
        }
    }

    // Joins the two sorted halves as cells for the second sort. Returns a bit for each job that has a tie.
    PQC_INLINE static std::uint32_t rank_indices(std::uint32_t* x) {
        const Vector one = Ops::repeat(1);
        Vector rank = Ops::repeat(0);
        Vector least_change = one;
        Vector previous = Ops::odd_words(Ops::load(x), Ops::load(x + half_words)) ^ one;
        PQC_UNROLL(1)
        for (std::size_t r = 0; r < N; ++r) {
            const Vector even = Ops::load(x + cell_words * r);
            const Vector odd = Ops::load(x + cell_words * r + half_words);
            const Vector keys = Ops::odd_words(even, odd);
            Vector change = keys ^ previous;
            Ops::template exchange<16>(least_change, change);
            previous = keys;
            Ops::store(x + cell_words * r, Ops::even_words(even, odd) | rank);
            rank = Ops::add(rank, one);
        }
        PQC_UNROLL(1)
        for (std::size_t r = N; r != cells; ++r) Ops::store(x + cell_words * r, Ops::repeat(r << 8 | r));
        return Ops::zero_words(least_change);
    }

    PQC_INLINE static void store_ranks(std::uint8_t* const* routes, const std::uint32_t* x) {
        PQC_UNROLL(1)
        for (std::size_t j = 0; j < N; j += 16) {
            Vector block[8];
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                const std::uint32_t* pair = x + cell_words * (j + 2 * i);
                block[i] = Ops::even_bytes(Ops::load(pair), Ops::load(pair + cell_words));
            }
            transpose(block);
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) Ops::store_blocks(routes + i, j, block[i]);
        }
    }
};
