// Buffers as callers really have them: misaligned, of the exact size, empty, or of the wrong length. Under ASan each
// ends where its allocation does.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "for_every.hpp"

namespace pqc::test {
namespace {

class Misaligned {
public:
    Misaligned(std::size_t size, std::size_t offset) : storage_(offset + size, 0xa5), offset_(offset) {}

    MutableBytes bytes() { return std::span(storage_).subspan(offset_); }
    bool equals(Bytes expected) { return std::ranges::equal(bytes(), expected); }

private:
    Trial::Buffer storage_;
    std::size_t offset_;
};

// Repeats the trial with its buffers at different offsets from 1 to 7, which `turn` rotates.
void repeat_misaligned(const Algorithm& algorithm, const Trial& trial, std::size_t turn) {
    const auto buffer_like = [&](Bytes model) { return Misaligned(model.size(), 1 + turn++ % 7); };
    Misaligned pk = buffer_like(trial.public_key);
    Misaligned sk = buffer_like(trial.secret_key);
    Misaligned output = buffer_like(trial.output);
    SeededRng coins = trial.keygen_coins;
    REQUIRE(algorithm.keygen(pk.bytes(), sk.bytes(), coins));
    CHECK((pk.equals(trial.public_key) && sk.equals(trial.secret_key)));
    CHECK(algorithm.check(pk.bytes(), sk.bytes()));

    if (algorithm.kind == Kind::Kem) {
        Misaligned sent = buffer_like(trial.secret);
        Misaligned received = buffer_like(trial.secret);
        CHECK(algorithm.encaps(output.bytes(), sent.bytes(), pk.bytes(), coins));
        CHECK(algorithm.decaps(received.bytes(), sk.bytes(), output.bytes()));
        CHECK((sent.equals(trial.secret) && received.equals(trial.secret)));
    } else {
        Misaligned message = buffer_like(trial.message);
        std::ranges::copy(trial.message, message.bytes().begin());
        CHECK(algorithm.sign(output.bytes(), sk.bytes(), message.bytes(), coins));
        CHECK(algorithm.verify(pk.bytes(), message.bytes(), output.bytes()));
    }
    CHECK(output.equals(trial.output));
}

TEST_CASE("every buffer may lie at any offset") {
    for_every(under_each_policy(), [](const Algorithm& algorithm, const Trial& trial) {
        for (std::size_t turn = 0; turn < 7; ++turn) {
            CAPTURE(turn);
            repeat_misaligned(algorithm, trial, turn);
        }
    });
}

TEST_CASE("a message may be a span with no address") {
    for_every(under_each_policy(), [](const Algorithm& algorithm, Trial& trial) {
        if (algorithm.kind == Kind::Kem) return;
        REQUIRE(algorithm.sign(trial.output, trial.secret_key, Bytes(), trial.coins));
        CHECK(algorithm.verify(trial.public_key, Bytes(), trial.output));
        CHECK_FALSE(algorithm.verify(trial.public_key, Trial::Buffer(1), trial.output));
    });
}

TEST_CASE("a value that is empty, a byte short or a byte long is refused, and the right one passes afterwards") {
    for_every(under_auto(), [](const Algorithm& algorithm, Trial& trial) {
        const bool kem = algorithm.kind == Kind::Kem;
        for (Trial::Buffer* value : {&trial.output, kem ? &trial.secret_key : &trial.public_key}) {
            const Trial::Buffer right = *value;
            for (const std::size_t size : {std::size_t{0}, right.size() - 1, right.size() + 1}) {
                *value = Trial::Buffer(size);
                std::copy_n(right.begin(), std::min(size, right.size()), value->begin());
                Trial::Buffer secret(trial.secret.size(), 0xa5);
                const Status status = kem ? algorithm.decaps(secret, trial.secret_key, trial.output)
                                          : algorithm.verify(trial.public_key, trial.message, trial.output);
                CHECK(status.error() == Error::WrongLength);
                CHECK(is_zero(secret));
            }
            *value = right;
        }
        CHECK(trial.accepted_by(algorithm));
    });
}

}  // namespace
}  // namespace pqc::test
