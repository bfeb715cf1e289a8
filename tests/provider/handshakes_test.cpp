// Handshakes with bad shares, on many threads, and with the provider loaded more than once.
#include <algorithm>
#include <array>
#include <atomic>
#include <latch>
#include <thread>

#include "provider/operations.hpp"
#include "support/seeded_rng.hpp"

namespace pqc::test {
namespace {

constexpr const char* group = "X25519HQC1v51";

const char* server_key() { return openssl_is_at_least(2) ? "snova-i-k" : "ED25519"; }

// A share follows its group's number and its length.
std::span<std::uint8_t> share_in(Data& hello, std::size_t size) {
    const std::array<std::uint8_t, 4> head = {0xFE, 0xC1, static_cast<std::uint8_t>(size >> 8),
                                              static_cast<std::uint8_t>(size)};
    const auto found = std::ranges::search(hello, head);
    must(!found.empty());
    return {found.end(), size};
}

TEST(Handshakes, ABadShareGivesAnAlert) {
    const Library library({module_path});
    const TlsPair pair({library, group}, {library, group}, server_key());
    EXPECT_EQ(pair.handshake().group, group);

    SeededRng rng;
    using Edit = std::function<void(std::span<std::uint8_t>)>;
    const std::array<Edit, 5> edits = {
        [](auto share) { std::ranges::fill(share.first(32), 0); },  // a point of small order
        [](auto share) { std::ranges::fill(share.subspan(32), 0); }, [](auto share) { std::ranges::fill(share, 0xff); },
        [&](auto share) { rng.fill(share); }, [&](auto share) { share[rng.below(share.size())] ^= 1; }};
    for (const int target : {0, 1}) {
        for (std::size_t round = 0; round < 4 * edits.size(); ++round) {
            const Outcome outcome = pair.handshake([&](int flight, Data& bytes) {
                if (flight == target) edits[round % edits.size()](share_in(bytes, flight == 0 ? 32 + 2241 : 32 + 4433));
            });
            EXPECT_FALSE(outcome.completed) << "flight " << target << ", round " << round;
            EXPECT_NE(outcome.alert, 0) << "flight " << target << ", round " << round;
            ERR_clear_error();
        }
    }
}

// An X25519 share under our group's number is far too short.
TEST(Handshakes, AShortShareGivesAnAlert) {
    const Library library({module_path});
    const Outcome outcome =
        TlsPair({library, "X25519"}, {library, group}, "ED25519").handshake([](int flight, Data& hello) {
            if (flight == 1) {
                EXPECT_TRUE(queued("has 2273 bytes, not 32"));
            }
            if (flight != 0) return;
            for (const Data& before : {Data{0, 10, 0, 4, 0, 2, 0, 29}, Data{0, 51, 0, 38, 0, 36, 0, 29}}) {
                const auto found = std::ranges::search(hello, before);
                must(!found.empty());
                found.end()[-2] = 0xFE;
                found.end()[-1] = 0xC1;
            }
        });
    EXPECT_EQ(outcome.alert, SSL_AD_ILLEGAL_PARAMETER);
}

TEST(Handshakes, ManyThreadsShareKeysAndContexts) {
    const Library library({module_path});
    const TlsPair pair({library, group}, {library, group}, server_key());
    const KeyPointer key = library.generate("snova-i-k");
    const Data der = encode(key, EVP_PKEY_KEYPAIR, "PrivateKeyInfo").value();
    constexpr int threads = 16, rounds = 5;
    std::atomic<int> passed = 0;
    std::latch ready(threads);
    std::vector<std::thread> all;
    all.reserve(threads);
    for (int i = 0; i < threads; ++i) {
        all.emplace_back([&] {
            ready.arrive_and_wait();
            for (int round = 0; round < rounds; ++round) {
                const KeyPointer read = decode(library, der, "snova-i-k");
                if (pair.handshake().completed && read && verifies(library, read, der, sign(library, key, der)))
                    ++passed;
            }
        });
    }
    for (std::thread& thread : all) thread.join();
    EXPECT_EQ(passed, threads * rounds);
}

TEST(LoadedTwice, InOneLibraryContext) {
    const Library library({module_path, second_path()});
    EXPECT_EQ(TlsPair({library, group}, {library, group}, server_key()).handshake().group, group);
    for (const char* type : {"hqc-1-v5.1", "snova1k"}) {
        const KeyPointer key = library.generate(type);
        const KeyPointer read = decode(library, encode(key, EVP_PKEY_KEYPAIR, "PrivateKeyInfo").value(), nullptr);
        ASSERT_TRUE(read);
        EXPECT_EQ(part_of(read, "priv"), part_of(key, "priv"));
    }
}

TEST(LoadedTwice, OneOutlivesTheOther) {
    const Library lasting({module_path});
    for (int round = 0; round < 2; ++round) {
        const Library brief({module_path});
        EXPECT_TRUE(TlsPair({brief, group}, {lasting, group}, server_key()).handshake().completed);
    }
    EXPECT_TRUE(TlsPair({lasting, group}, {lasting, group}, server_key()).handshake().completed);
}

}  // namespace
}  // namespace pqc::test
