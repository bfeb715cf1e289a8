#include "bench/suite/peer.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "support/seeded_rng.hpp"

// For peers that leave the generator to their caller. It is the one that the library is timed with.
extern "C" int randombytes(std::uint8_t* out, std::size_t size) {
    static pqc::test::SeededRng rng;
    return rng({out, size}) ? 0 : 1;
}

namespace pqc::bench {
namespace {

using Length = unsigned long long;
using KeygenFunction = int (*)(std::uint8_t* pk, std::uint8_t* sk);
using KemFunction = int (*)(std::uint8_t*, std::uint8_t*, const std::uint8_t* key);
using SignFunction = int (*)(std::uint8_t* out, Length* out_size, const std::uint8_t* in, Length in_size,
                             const std::uint8_t* key);

// A library does not export its sizes, and another revision's differ from ours.
constexpr std::size_t room_for(std::size_t our_bytes) { return 4 * our_bytes + (std::size_t{1} << 20); }

}  // namespace

class Peer::Instance final : public Implementation {
public:
    explicit Instance(const Peer& peer)
        : Implementation(peer.description_, peer.algorithm_->kind),
          peer_(peer),
          public_key_(room_for(peer.algorithm_->public_key_bytes)),
          secret_key_(room_for(peer.algorithm_->secret_key_bytes)),
          packet_(room_for(peer.algorithm_->ciphertext_bytes + peer.algorithm_->signature_bytes)),
          sent_(room_for(0)),
          received_(room_for(0)) {
        std::ranges::fill(sent_.bytes().first(message_bytes), 0xa5);
    }

    /// A peer that does no work would make any ratio meaningless.
    bool accepts_damaged_packet() {
        const std::size_t size = kind() == test::Kind::Kem ? peer_.algorithm_->ciphertext_bytes : signed_size_;
        packet_.bytes()[size / 2] ^= 1;
        return attempt(Step::Receive);
    }

private:
    bool attempt(Step step) override {
        if (step == Step::Keygen) {
            return reinterpret_cast<KeygenFunction>(peer_.keygen_)(public_key_.data(), secret_key_.data()) == 0;
        }
        const bool kem = kind() == test::Kind::Kem;
        if (step == Step::Send) return (kem ? encaps() : sign()) == 0;
        // What was sent is the shared secret, or else the message; each has at least `message_bytes`.
        return step == Step::Receive && (kem ? decaps() : open()) == 0 &&
               std::equal(sent_.data(), sent_.data() + message_bytes, received_.data());
    }

    int encaps() {
        return reinterpret_cast<KemFunction>(peer_.send_)(packet_.data(), sent_.data(), public_key_.data());
    }
    int decaps() {
        return reinterpret_cast<KemFunction>(peer_.receive_)(received_.data(), packet_.data(), secret_key_.data());
    }
    int sign() {
        return reinterpret_cast<SignFunction>(peer_.send_)(packet_.data(), &signed_size_, sent_.data(), message_bytes,
                                                           secret_key_.data());
    }
    int open() {
        Length size = 0;
        return reinterpret_cast<SignFunction>(peer_.receive_)(received_.data(), &size, packet_.data(), signed_size_,
                                                              public_key_.data());
    }

    const Peer& peer_;
    Buffer public_key_, secret_key_, packet_, sent_, received_;
    Length signed_size_ = 0;
};

Peer::Peer(const PeerFile& file, const test::Algorithm& algorithm)
    : algorithm_(&algorithm),
      description_("peer " + file.name + " (" + file.path + ")"),
      label_(file.name.size() > algorithm.name.size() + 1 ? file.name.substr(algorithm.name.size() + 1) : "peer") {
    // An absolute path keeps dlopen from searching the system's directories.
    void* library = dlopen(std::filesystem::absolute(file.path).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw std::runtime_error("cannot load peer " + file.name + ": " + dlerror());

    const auto symbol = [&](const char* name) {
        const std::string full_name = file.symbol_prefix + name;
        void* address = dlsym(library, full_name.c_str());
        if (address != nullptr) return address;
        throw std::runtime_error(description_ + " does not export " + full_name +
                                 "; if its symbols have a prefix, use --peer NAME=PATH,PREFIX");
    };
    const bool kem = algorithm.kind == test::Kind::Kem;
    keygen_ = symbol(kem ? "crypto_kem_keypair" : "crypto_sign_keypair");
    send_ = symbol(kem ? "crypto_kem_enc" : "crypto_sign");
    receive_ = symbol(kem ? "crypto_kem_dec" : "crypto_sign_open");

    Instance instance(*this);
    try {
        for (const Step step : packed_steps) instance.run(step);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(std::string("no round trip: ") + error.what());
    }
    if (instance.accepts_damaged_packet()) {
        throw std::runtime_error(description_ + " does not notice a damaged " + (kem ? "ciphertext" : "signature"));
    }
}

std::unique_ptr<Implementation> Peer::make_implementation() const { return std::make_unique<Instance>(*this); }

const test::Algorithm* algorithm_of_peer(const std::string& name) {
    for (const test::Algorithm* entry : test::registry()) {
        if (name == entry->name || name.starts_with(std::string(entry->name) + ".")) return entry;
    }
    return nullptr;
}

std::vector<PeerFile> list_peers(const std::string& directory) {
    std::error_code error;
    const std::filesystem::directory_iterator entries(directory, error);
    if (error) throw std::runtime_error("cannot read the directory " + directory + ": " + error.message());

    std::vector<PeerFile> files;
    for (const auto& entry : entries) {
        const auto& path = entry.path();
        if (path.extension() == ".so" || path.extension() == ".dylib") files.push_back({path.stem(), path, ""});
    }
    if (files.empty()) throw std::runtime_error(directory + " has no library named <algorithm>.<label>.so or .dylib");
    std::ranges::sort(files, {}, &PeerFile::name);
    return files;
}

}  // namespace pqc::bench
