// Other implementations, loaded from shared libraries with the NIST interface.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bench/suite/implementation.hpp"

namespace pqc::bench {

/// The algorithm of this build that `name` stands for, as "<algorithm>" or "<algorithm>.<label>"; null if none.
const test::Algorithm* algorithm_of_peer(const std::string& name);

struct PeerFile {
    std::string name;
    std::string path;
    std::string symbol_prefix;
};

/// The libraries in `directory`, each named after its file. Throws if there are none.
std::vector<PeerFile> list_peers(const std::string& directory);

class Peer {
public:
    /// Loads the library for good and checks a round trip. Throws std::runtime_error, saying what is wrong.
    Peer(const PeerFile& file, const test::Algorithm& algorithm);

    [[nodiscard]] std::string_view algorithm() const { return algorithm_->name; }
    [[nodiscard]] const std::string& label() const { return label_; }
    [[nodiscard]] bool is_reference() const { return label_ == "reference"; }

    /// It has the packed steps only.
    [[nodiscard]] std::unique_ptr<Implementation> make_implementation() const;

private:
    class Instance;

    const test::Algorithm* algorithm_;
    std::string description_;
    std::string label_;
    void* keygen_ = nullptr;
    void* send_ = nullptr;
    void* receive_ = nullptr;
};

}  // namespace pqc::bench
