#include "serialization/json/piece_reader.h"

#include "assets/parallel.h"
#include "serialization/json/quick_reader.h"
#include <algorithm>
#include <array>

namespace diorama {

namespace {

constexpr const char* kBlanks = " \t\r\n";

/// Cuts a text where an item of the list seems to begin, which is where it goes on as its first item does. It
/// closes each piece and opens the next, so that each is JSON by itself if the guess was right.
class Cutter {
public:
    Cutter(const ByteSource& source, std::string_view list)
        : source_(source), key_(fmt::format("\"{}\"", list)) {}

    bool isAtEnd() const { return isAtEnd_; }
    std::size_t bytesRead() const { return bytesRead_; }

    void cutNext(std::string& piece, std::size_t bytes) {
        piece = rest_;
        for (std::size_t wanted = bytes; readMore(piece, wanted); wanted *= 2) {
            if (const std::size_t comma = lastCutIn(piece); comma != std::string::npos) {
                rest_.assign("{").append(key_).append(":[").append(piece, comma + 1);
                piece.replace(comma, std::string::npos, "]}");
                break;
            }
        }
        piece.reserve(piece.size() + SourceMap::kPadding);
    }

private:
    bool readMore(std::string& piece, std::size_t wanted) {
        const std::size_t known = piece.size();
        piece.resize(known + wanted);
        const std::size_t count = source_(std::span(piece).subspan(known));
        piece.resize(known + count);
        bytesRead_ += count;
        isAtEnd_ = count < wanted;
        return !isAtEnd_;
    }

    /// From the list's bracket to the end of the first item's first key. Empty if the list begins otherwise.
    std::string_view leadIn(std::string_view text) const {
        const std::size_t bracket = text.find('[', text.find(key_));
        const std::size_t brace =
            bracket != std::string_view::npos ? text.find_first_not_of(kBlanks, bracket + 1) : bracket;
        const std::size_t quote = text.find('"', brace);
        const std::size_t end = quote != std::string_view::npos ? text.find('"', quote + 1) : quote;
        return end != std::string_view::npos && text[brace] == '{' ? text.substr(bracket + 1, end - bracket)
                                                                   : "";
    }

    std::size_t lastCutIn(std::string_view piece) {
        if (lead_.empty()) {
            lead_ = leadIn(piece);
        }

        for (std::size_t item = lead_.empty() ? 0 : piece.rfind(lead_);
             item != std::string_view::npos && item > 0; item = piece.rfind(lead_, item - 1)) {
            if (const std::size_t before = piece.find_last_not_of(kBlanks, item - 1);
                before != std::string_view::npos && piece[before] == ',') {
                return before;
            }
        }
        return std::string_view::npos;
    }

    const ByteSource& source_;
    std::string key_;
    std::string lead_;

    /// What the next piece begins with.
    std::string rest_;
    std::size_t bytesRead_ = 0;
    bool isAtEnd_ = false;
};

/// While one half of the lanes is being parsed, the caller's thread finishes the other half and fills it
/// again.
class PieceReader {
public:
    PieceReader(const ByteSource& source, const PieceSink& sink) : cutter_(source, sink.list), sink_(sink) {}

    std::optional<Value> read() {
        for (std::size_t half = 0;
             isValid_ && (!cutter_.isAtEnd() || std::ranges::any_of(lanes_, &Lane::isBusy));
             half = 1 - half) {
            forEachInParallel(
                kHalf, [&](std::size_t lane) { parse((1 - half) * kHalf + lane); },
                [&] { finishAndRefill(half * kHalf); });
            sink_.tellProgress(cutter_.bytesRead());
        }
        return isValid_ ? std::optional(Value::object(std::move(top_))) : std::nullopt;
    }

private:
    static constexpr std::size_t kHalf = PieceSink::kLanes / 2;

    struct Lane {
        bool isBusy = false;
        bool isLast = false;
        std::string text;
        QuickReader reader;
        std::optional<Value> top;
    };

    void parse(std::size_t number) {
        if (Lane& lane = lanes_.at(number); lane.isBusy) {
            const auto take = [&](const Value& item, std::size_t /*offset*/) { sink_.take(number, item); };
            lane.top = lane.reader.read(lane.text, {sink_.list, take});
        }
    }

    void finishAndRefill(std::size_t first) {
        for (std::size_t number = first; number < first + kHalf && isValid_; ++number) {
            Lane& lane = lanes_.at(number);
            if (std::exchange(lane.isBusy, false)) {
                isValid_ = lane.top && joinTop(lane.top->members(), lane.isLast);
                sink_.finish(number);
            }
            if (!cutter_.isAtEnd()) {
                cutter_.cutNext(lane.text, sink_.pieceBytes);
                lane.isBusy = true;
                lane.isLast = cutter_.isAtEnd();
            }
        }
    }

    /// False if the piece was cut within another list, or repeats a key.
    bool joinTop(std::span<const Member> members, bool isLast) {
        if (members.empty() || (!isLast && members.back().key != sink_.list)) {
            return false;
        }

        const std::size_t known = top_.size();
        for (const Member& member : members.subspan(known > 0 ? 1 : 0)) {
            if (std::ranges::count(std::span(top_).first(known), member.key, &Member::key) > 0) {
                return false;
            }
            top_.push_back(member);
        }
        return true;
    }

    Cutter cutter_;
    const PieceSink& sink_;
    std::array<Lane, PieceSink::kLanes> lanes_;
    std::vector<Member> top_;
    bool isValid_ = true;
};

} // namespace

ByteSource bytesOf(std::string_view text) {
    return [text](std::span<char> buffer) mutable {
        const std::size_t count = text.copy(buffer.data(), buffer.size());
        text.remove_prefix(count);
        return count;
    };
}

std::optional<Value> readInPieces(const ByteSource& source, const PieceSink& sink) {
    return PieceReader(source, sink).read();
}

} // namespace diorama
