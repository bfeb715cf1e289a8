// Fuzzes one consumer of outside bytes, under every policy and with packed and prepared keys, which must all agree.
//
//     fuzz_algorithms --target=verify|decaps|public-key|secret-key [--algorithm=NAME|PREFIX] [libFuzzer's options]
//
// An input's first byte picks the algorithm, and the rest edits one of its valid runs.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "edits.hpp"
#include "properties/trial.hpp"
#include "support/built_policies.hpp"

namespace pqc::test {
namespace {

using Buffer = Trial::Buffer;

struct Outcome {
    explicit Outcome(std::size_t size) : bytes(size, 0xa5) {}
    bool operator==(const Outcome&) const = default;

    Status status;
    Buffer bytes;
};

// The operation that reads the public key, or the one that reads the secret key.
Outcome use_key(const Algorithm& a, const Trial& t, bool secret, bool prepared) {
    const bool kem = a.kind == Kind::Kem;
    Outcome out(secret ? a.shared_secret_bytes + a.signature_bytes : a.ciphertext_bytes + a.shared_secret_bytes);
    PreparedKey key;
    if (prepared) out.status = secret ? a.prepare_secret(key, t.secret_key) : a.prepare_public(key, t.public_key);
    if (!out.status) return out;

    SeededRng coins = t.coins;
    if (kem && secret) {
        out.status =
            prepared ? a.decaps_prepared(out.bytes, key, t.output) : a.decaps(out.bytes, t.secret_key, t.output);
    } else if (kem) {
        const MutableBytes ct = std::span(out.bytes).first(a.ciphertext_bytes);
        const MutableBytes ss = std::span(out.bytes).last(a.shared_secret_bytes);
        out.status = prepared ? a.encaps_prepared(ct, ss, key, coins) : a.encaps(ct, ss, t.public_key, coins);
    } else if (secret) {
        out.status = prepared ? a.sign_prepared(out.bytes, key, t.message, coins)
                              : a.sign(out.bytes, t.secret_key, t.message, coins);
    } else {
        out.status =
            prepared ? a.verify_prepared(key, t.message, t.output) : a.verify(t.public_key, t.message, t.output);
    }
    const auto is_zero = [](std::uint8_t byte) { return byte == 0; };
    expect(out.status || std::ranges::all_of(out.bytes, is_zero), "a failure leaves zeros");
    return out;
}

// `variant` picks the processor features, and the policy that also runs with a prepared key.
Outcome agreed_outcome(const Algorithm& automatic, const Trial& trial, bool secret, std::size_t variant) {
    auto policies = runnable_algorithms(automatic.name);
    std::erase_if(policies,
                  [&](const Algorithm* entry) { return entry->name != automatic.name || entry == &automatic; });
    Outcome first = use_key(*policies.front(), trial, secret, false);
    for (const Algorithm* algorithm : std::span(policies).subspan(1)) {
        const auto variants = feature_variants(algorithm->policy);
        const detail::cpu::ScopedDisable disabled(variants[variant % variants.size()].hidden);
        expect(use_key(*algorithm, trial, secret, false) == first, "every policy gives the same outcome");
    }
    const Outcome prepared = use_key(*policies[variant / 4 % policies.size()], trial, secret, true);
    expect(first.status ? prepared == first : !prepared.status, "a prepared key gives the same outcome");
    return first;
}

struct Run {
    const Algorithm& algorithm;
    const Trial& valid;
    Trial edited;
    Edits edits;

    template <class... Values>
    Outcome edit_and_use(bool secret, Values&... values) {
        const std::size_t variant = edits.number(1);
        edits.apply(std::array{&values...});
        return agreed_outcome(algorithm, edited, secret, variant);
    }
};

void fuzz_verify(Run& run) {
    Trial& edited = run.edited;
    const Outcome outcome = run.edit_and_use(false, edited.output, edited.output, edited.output, edited.message);
    const bool untouched = edited.output == run.valid.output && edited.message == run.valid.message;
    expect(static_cast<bool>(outcome.status) == untouched, "only the genuine signature verifies");
}

void fuzz_decaps(Run& run) {
    const Outcome outcome = run.edit_and_use(true, run.edited.output);
    const bool fits = run.edited.output.size() == run.valid.output.size();
    expect(outcome.status == (fits ? Error::None : Error::WrongLength), "any ciphertext of the right length opens");
    expect((outcome.bytes == run.valid.secret) == (run.edited.output == run.valid.output),
           "only the genuine ciphertext gives the sender's secret");
}

void fuzz_public_key(Run& run) {
    const Outcome outcome = run.edit_and_use(false, run.edited.public_key);
    const bool untouched = run.edited.public_key == run.valid.public_key;
    expect(outcome.status || !untouched, "the genuine key works");
    expect(static_cast<bool>(run.algorithm.check(run.edited.public_key, run.valid.secret_key)) == untouched,
           "only the genuine public key belongs to the secret key");
}

void fuzz_secret_key(Run& run) {
    const Outcome outcome = run.edit_and_use(true, run.edited.secret_key);
    const Status checked = run.algorithm.check(run.valid.public_key, run.edited.secret_key);
    expect(checked || run.edited.secret_key != run.valid.secret_key, "the genuine key passes the check");
    if (checked) {
        const Buffer& expected = run.algorithm.kind == Kind::Kem ? run.valid.secret : run.valid.output;
        expect(outcome.bytes == expected, "a key that passes the check works as the genuine one");
    } else if (checked == Error::KeyMismatch) {
        expect(static_cast<bool>(outcome.status), "a sound key of another pair works");
    }
}

void (*target)(Run&) = nullptr;
std::vector<const Algorithm*> subjects;

void configure(std::span<char* const> arguments) {
    const auto option = [&](std::string_view name) {
        const auto found =
            std::ranges::find_if(arguments, [&](std::string_view argument) { return argument.starts_with(name); });
        return found == arguments.end() ? std::string_view() : std::string_view(*found).substr(name.size());
    };
    const std::map<std::string_view, decltype(target)> targets = {{"verify", fuzz_verify},
                                                                  {"decaps", fuzz_decaps},
                                                                  {"public-key", fuzz_public_key},
                                                                  {"secret-key", fuzz_secret_key}};
    expect(targets.contains(option("--target=")), "--target is verify, decaps, public-key or secret-key");
    target = targets.at(option("--target="));
    const Algorithm* const named = find_algorithm(option("--algorithm="));
    subjects = named != nullptr ? std::vector{named} : runnable_algorithms(option("--algorithm="), "Auto");
    std::erase_if(subjects, [](const Algorithm* entry) {
        return target == (entry->kind == Kind::Kem ? fuzz_verify : fuzz_decaps);
    });
    expect(!subjects.empty(), "this build has an algorithm for the target");
}

void fuzz(Edits edits) {
    static std::map<const Algorithm*, Trial> valid_runs;
    const Algorithm* algorithm = subjects[edits.number(1) % subjects.size()];
    const Trial& valid = valid_runs.try_emplace(algorithm, *algorithm, 1).first->second;
    expect(valid.completed, "a valid run succeeds");
    Run run{*algorithm, valid, valid, edits};
    target(run);
}

}  // namespace
}  // namespace pqc::test

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    pqc::test::configure({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    pqc::test::fuzz({data, size});
    return 0;
}
