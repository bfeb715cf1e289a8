#include "draft.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <utility>

#include "basics.hpp"

namespace pqc::command {

Draft::Draft(Place place, bool secret) : place_(std::move(place)), secret_(secret), name_(name_beside(place_, "new")) {
#ifdef O_TMPFILE
    file_ = Descriptor(open(place_.folder().c_str(), O_TMPFILE | O_RDWR, secret_ ? secret_mode : 0666));
#endif
    if (!file_.is_open()) {
        create();
    } else if (secret_) {
        fchmod(file_.number(), secret_mode);  // whatever the umask; some file systems have no modes
    }
}

Draft::~Draft() {
    if (has_name_) discard(name_);
}

void Draft::create() {
    Descriptor named(open(name_.c_str(), O_RDWR | O_CREAT | O_EXCL, secret_ ? secret_mode : 0666));
    if (!named.is_open()) throw cannot_write(place_, errno);
    file_ = std::move(named);
    has_name_ = true;
    size_ = sent_to_disk_ = 0;
    if (secret_) fchmod(file_.number(), secret_mode);
}

void Draft::keep_owner() const {
    [[maybe_unused]] const bool kept =
        place_.facts && fchown(file_.number(), place_.facts->st_uid, place_.facts->st_gid) == 0;
}

void Draft::append(Bytes piece) {
    if (write_all(file_.number(), piece) != piece.size()) throw cannot_write(place_, errno);
    size_ += static_cast<off_t>(piece.size());
#ifdef SYNC_FILE_RANGE_WRITE
    // The disk then works while the rest is computed, and leaves `sync` little to wait for.
    constexpr off_t batch = off_t{8} << 20;
    if (size_ - sent_to_disk_ >= batch) {
        sync_file_range(file_.number(), sent_to_disk_, batch, SYNC_FILE_RANGE_WRITE);
        sent_to_disk_ += batch;
    }
#endif
}

void Draft::sync() const {
    if (fsync(file_.number()) != 0) throw cannot_write(place_, errno);
}

void Draft::read_back(const Consumer& consume) const { read_from(file_, consume); }

void Draft::read_from(const Descriptor& file, const Consumer& consume) const {
    Buffer piece(std::size_t{64} * 1024);
    off_t at = 0;
    while (const ssize_t count = pread(file.number(), piece.data(), piece.size(), at)) {
        if (count < 0) throw cannot_write(place_, errno);
        consume(Bytes(piece).first(static_cast<std::size_t>(count)));
        at += count;
    }
}

void Draft::take_name() {
    has_name_ = has_name_ || link_as(name_.c_str());
    if (has_name_) return;
    const Descriptor unnamed(file_.release());
    create();
    read_from(unnamed, [&](Bytes piece) { append(piece); });
    sync();
}

bool Draft::link_as(const char* path) const {
    if (has_name_) return link(name_.c_str(), path) == 0;
    const std::string source = "/proc/self/fd/" + std::to_string(file_.number());
    return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void Draft::move_to(const char* path) {
    if (std::rename(name_.c_str(), path) != 0) throw cannot_write(place_, errno);
    has_name_ = false;
}

bool is_taken(const std::string& path) {
    FileFacts facts = {};
    return lstat(path.c_str(), &facts) == 0;
}

std::string name_beside(const Place& place, const char* role) {
    constexpr std::size_t longest_stem = 200;
    const bool fits = place.target.filename().native().size() <= longest_stem;
    const std::string stem = fits ? place.target : place.folder() / "file";
    static int number = getpid();  // never the same twice, since both files of a pair may have that short stem
    while (true) {
        std::string name = stem + ".pqc-" + role + "-" + std::to_string(number++);
        if (!is_taken(name)) return name;
    }
}

void discard(const std::string& path) {
    if (unlink(path.c_str()) != 0 && std::remove(path.c_str()) != 0) complain("cannot remove " + path);
}

void sync_folder(const std::string& path) {
    if (const Descriptor folder(open(path.c_str(), O_RDONLY)); folder.is_open()) fsync(folder.number());
}

}  // namespace pqc::command
