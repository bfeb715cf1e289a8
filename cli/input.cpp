#include "input.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>

#include "basics.hpp"
#include "descriptor.hpp"
#include "place.hpp"

namespace pqc::command {
namespace {

constexpr std::size_t piece_bytes = std::size_t{64} * 1024;

class Progress {
public:
    explicit Progress(std::uint64_t total) : total_(total) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (shown_) std::fputs("\r\033[K", stderr);
    }

    void advance(std::size_t bytes) {
        done_ += bytes;
        if (!wanted_ || done_ < least_shown || Clock::now() < next_) return;
        next_ = Clock::now() + interval;
        shown_ = true;
        const auto megabytes = [](std::uint64_t count) { return static_cast<double>(count) / 1e6; };
        if (total_ >= done_) {
            std::fprintf(stderr, "\r%.0f of %.0f MB (%.0f%%)\033[K", megabytes(done_), megabytes(total_),
                         100 * megabytes(done_) / megabytes(total_));
        } else {
            std::fprintf(stderr, "\r%.0f MB\033[K", megabytes(done_));
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds interval{100};
    static constexpr std::uint64_t least_shown = 1'000'000;  // a slow start must not disturb a passphrase prompt

    std::uint64_t total_;
    std::uint64_t done_ = 0;
    Clock::time_point next_ = Clock::now() + interval;
    bool wanted_ = isatty(STDERR_FILENO) != 0;
    bool shown_ = false;
};

class Source {
public:
    explicit Source(const std::string& path)
        : place_(locate_input(path)),
          file_(path == standard_stream ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NOCTTY)),
          progress_(place_.is(S_IFREG) ? static_cast<std::uint64_t>(place_.facts->st_size) : 0) {
        if (!file_.is_open()) throw cannot_read(place_, errno);
        if (place_.is(S_IFDIR)) throw cannot_read(place_, EISDIR);
    }

    std::size_t fill(std::span<std::uint8_t> room) {
        std::size_t done = 0;
        while (done < room.size() && !ended_) {
            const ssize_t count = read(file_.number(), room.data() + done, room.size() - done);
            if (count < 0 && errno != EINTR) throw cannot_read(place_, errno);
            if (count > 0) done += static_cast<std::size_t>(count);
            ended_ = count == 0;
        }
        progress_.advance(done);
        return done;
    }

private:
    Place place_;
    Descriptor file_;
    Progress progress_;
    bool ended_ = false;  // a terminal says so only once
};

}  // namespace

Reader open_input(const std::string& path) {
    return {describe_input(path),
            [source = std::make_shared<Source>(path)](std::span<std::uint8_t> room) { return source->fill(room); }};
}

Buffer read_past(const std::string& path, std::size_t limit) {
    Source source(path);
    Buffer piece(piece_bytes);
    Buffer start;
    while (start.size() <= limit && piece.size() == piece_bytes) {
        piece.resize(source.fill(piece));
        start.insert(start.end(), piece.begin(), piece.end());
    }
    return start;
}

std::optional<Buffer> read_at_most(const std::string& path, std::size_t limit) {
    Buffer start = read_past(path, limit);
    if (start.size() > limit) return std::nullopt;
    return start;
}

Buffer read_small_file(const std::string& path) {
    Buffer start = read_past(path, small_file_limit);
    require_small(start, path);
    return start;
}

void require_small(Bytes start, const std::string& path) {
    if (start.size() <= small_file_limit) return;
    throw Failure(describe_input(path), " is too large for a key, signature or ciphertext: over 4 MB");
}

void stream_file(const std::string& path, const Consumer& consume) {
    Source source(path);
    Buffer piece(piece_bytes);
    while (const std::size_t size = source.fill(piece)) consume(Bytes(piece).first(size));
}

}  // namespace pqc::command
