// New content for a file on a disk, given in steps that can be taken back.
#pragma once

#include <memory>

#include "basics.hpp"
#include "draft.hpp"
#include "place.hpp"

namespace pqc::command {

// Several files take each step together. Unless `keep` was called, destruction puts back what was there.
class FileChange {
public:
    FileChange() = default;
    FileChange(const FileChange&) = delete;
    FileChange& operator=(const FileChange&) = delete;
    virtual ~FileChange() = default;

    // All that can come before `apply`, so that the files of a pair change in quick succession.
    virtual void prepare() {}
    virtual void apply() = 0;
    // What is slow, or hard to take back.
    virtual void complete() {}
    virtual void keep() noexcept = 0;
};

// Whether the file itself must be written to, since moving another into its place would not reach all of its names.
bool needs_overwriting(const Place& place);

// Does the slow work that nobody can see yet. The content must outlive the result.
std::unique_ptr<FileChange> begin_change(const Place& place, Bytes content, bool secret);
std::unique_ptr<FileChange> begin_change(const Place& place, std::unique_ptr<Draft> content, bool secret);

}  // namespace pqc::command
