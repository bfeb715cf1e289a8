#include "file_change.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <string>
#include <utility>

#include "basics.hpp"
#include "descriptor.hpp"
#include "input.hpp"

namespace pqc::command {
namespace {

// Writes another file and moves it into place, so that a reader finds the old content or the new one.
class Replacement final : public FileChange {
public:
    Replacement(Place place, std::unique_ptr<Draft> draft) : place_(std::move(place)), draft_(std::move(draft)) {}

    ~Replacement() override {
        draft_.reset();
        if (!kept_) undo();
        sync_folder(folder_);
    }

    void prepare() override {
        if (!place_.facts) return;
        // In a sticky folder, a link to another user's file could not be removed again.
        const bool removable = geteuid() == 0 || geteuid() == place_.facts->st_uid;
        draft_->take_name();
        has_old_name_ = removable && link(target(), old_name_.c_str()) == 0;
    }

    void apply() override {
        if (place_.facts) {
            replace();
        } else {
            create();
        }
    }

    void keep() noexcept override {
        kept_ = true;
        if (has_old_name_) discard(old_name_);
    }

private:
    [[nodiscard]] const char* target() const { return place_.target.c_str(); }

    // A link fails if the name was taken meanwhile. Where there are no links, a last look must do.
    void create() {
        if (!draft_->link_as(target())) {
            draft_->take_name();
            if (!draft_->link_as(target())) {
                if (errno == EEXIST || is_taken(place_.target)) throw already_exists(place_);
                draft_->move_to(target());
            }
        }
        changed_ = true;
    }

    void replace() {
        if (!has_old_name_) {
            if (std::rename(target(), old_name_.c_str()) != 0) throw cannot_write(place_, errno);
            has_old_name_ = changed_ = true;
        }
        draft_->move_to(target());
        changed_ = true;
    }

    void undo() const {
        if (!changed_) {
            if (has_old_name_) discard(old_name_);
        } else if (!has_old_name_) {
            discard(place_.target.native());
        } else if (std::rename(old_name_.c_str(), target()) != 0) {
            unlink(target());
            if (link(old_name_.c_str(), target()) == 0) {
                discard(old_name_);
            } else {
                complain("cannot restore " + place_.name + ": its old content is in " + old_name_);
            }
        }
    }

    Place place_;
    std::unique_ptr<Draft> draft_;
    std::string folder_ = place_.folder();
    std::string old_name_ = name_beside(place_, "old");
    bool has_old_name_ = false;
    bool changed_ = false;
    bool kept_ = false;
};

// Writes over the file itself, and holds the old content in memory meanwhile.
class Overwrite final : public FileChange {
public:
    // The content is the draft's, if there is one.
    Overwrite(Place place, Bytes content, std::unique_ptr<Draft> draft, bool secret)
        : place_(std::move(place)),
          content_(content),
          draft_(std::move(draft)),
          secret_(secret),
          file_(open(place_.path.c_str(), O_RDWR)) {
        if (!file_.is_open()) throw cannot_write(place_, errno);
        constexpr std::size_t limit = 64'000'000;
        auto old = read_at_most(place_.path, limit);
        if (!old) throw Failure(place_.name, " is too large to write over safely: over 64 MB; remove it first");
        old_ = std::move(*old);
    }

    ~Overwrite() override {
        if (kept_) return;
        const Bytes lost = Bytes(old_).first(std::min(damaged_, old_.size()));
        if (damaged_ != 0 && !(rewind() && write_all(file_.number(), lost) == lost.size() && resize(old_.size()))) {
            const bool has_copy = draft_ && draft_->has_name();
            complain("cannot restore " + place_.name + (has_copy ? ": its new content is in " + draft_->name() : ""));
            if (has_copy) draft_->leave_behind();
            return;
        }
        if (secret_) fchmod(file_.number(), place_.facts->st_mode & 07777);
        fsync(file_.number());
    }

    void prepare() override {
        if (!rewind() || (secret_ && fchmod(file_.number(), secret_mode) != 0)) throw cannot_write(place_, errno);
    }

    void apply() override {
        const auto append = [&](Bytes piece) {
            const std::size_t written = write_all(file_.number(), piece);
            damaged_ += written;
            if (written != piece.size()) throw cannot_write(place_, errno);
        };
        if (draft_) {
            draft_->read_back(append);
        } else {
            append(content_);
        }
    }

    // The file shrinks last, since a full disk might not let it grow back.
    void complete() override {
        if (!resize(damaged_)) throw cannot_write(place_, errno);
        damaged_ = std::max(damaged_, old_.size());
        if (fsync(file_.number()) != 0) throw cannot_write(place_, errno);
    }

    void keep() noexcept override { kept_ = true; }

private:
    [[nodiscard]] bool rewind() const { return lseek(file_.number(), 0, SEEK_SET) == 0; }

    [[nodiscard]] bool resize(std::size_t size) const {
        const auto wanted = static_cast<off_t>(size);
        return lseek(file_.number(), 0, SEEK_END) == wanted || ftruncate(file_.number(), wanted) == 0;
    }

    Place place_;
    Bytes content_;
    std::unique_ptr<Draft> draft_;
    bool secret_;
    Buffer old_;
    Descriptor file_;
    std::size_t damaged_ = 0;  // bytes from the start
    bool kept_ = false;
};

}  // namespace

bool needs_overwriting(const Place& place) {
    if (!place.facts) return false;
    FileFacts named = {};
    const bool has_name = lstat(place.target.c_str(), &named) == 0 && same_file(named, *place.facts);
    const bool linked_into_closed_folder = place.target != place.path && access(place.folder().c_str(), W_OK) != 0;
    return place.descriptor || !has_name || place.facts->st_nlink > 1 || linked_into_closed_folder;
}

std::unique_ptr<FileChange> begin_change(const Place& place, Bytes content, bool secret) {
    if (needs_overwriting(place)) return std::make_unique<Overwrite>(place, content, nullptr, secret);
    auto draft = std::make_unique<Draft>(place, secret);
    draft->append(content);
    draft->sync();
    return std::make_unique<Replacement>(place, std::move(draft));
}

std::unique_ptr<FileChange> begin_change(const Place& place, std::unique_ptr<Draft> content, bool secret) {
    if (needs_overwriting(place)) return std::make_unique<Overwrite>(place, Bytes(), std::move(content), secret);
    return std::make_unique<Replacement>(place, std::move(content));
}

}  // namespace pqc::command
