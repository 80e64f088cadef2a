#include "engine/script/lua/pattern.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/scoped.h"

namespace diorama {
namespace {

/// `name` is what follows a '%'. Only ASCII counts, whatever the locale.
bool isOfClass(unsigned char letter, unsigned char name) {
    const bool isLower = letter >= 'a' && letter <= 'z';
    const bool isUpper = letter >= 'A' && letter <= 'Z';
    const bool isDigit = letter >= '0' && letter <= '9';
    const bool isVisible = letter > ' ' && letter < 0x7f;
    const bool wanted = name >= 'a';

    switch (name >= 'A' && name <= 'Z' ? name | 0x20 : name) {
    case 'a':
        return (isLower || isUpper) == wanted;
    case 'c':
        return (letter < ' ' || letter == 0x7f) == wanted;
    case 'd':
        return isDigit == wanted;
    case 'g':
        return isVisible == wanted;
    case 'l':
        return isLower == wanted;
    case 'p':
        return (isVisible && !isLower && !isUpper && !isDigit) == wanted;
    case 's':
        return (letter == ' ' || (letter >= '\t' && letter <= '\r')) == wanted;
    case 'u':
        return isUpper == wanted;
    case 'w':
        return (isLower || isUpper || isDigit) == wanted;
    case 'x':
        return (isDigit || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'f')) == wanted;
    case 'z':
        return (letter == 0) == wanted;
    default:
        return letter == name;
    }
}

/// `members` is what stands between the brackets, less a '^'.
bool isAmong(unsigned char letter, std::string_view members) {
    while (!members.empty()) {
        const auto first = static_cast<unsigned char>(members[0]);
        const bool isEscape = first == '%' && members.size() >= 2;
        const bool isRange = !isEscape && members.size() >= 3 && members[1] == '-';
        const auto last = static_cast<unsigned char>(members[isRange ? 2 : 0]);

        if (isEscape ? isOfClass(letter, members[1]) : first <= letter && letter <= last) {
            return true;
        }
        members.remove_prefix(isEscape ? 2 : (isRange ? 3 : 1));
    }
    return false;
}

bool holds(std::string_view set, unsigned char letter) {
    if (set[0] == '[') {
        const bool isNegated = set[1] == '^';
        return isAmong(letter, set.substr(0, set.size() - 1).substr(isNegated ? 2 : 1)) != isNegated;
    }
    return set[0] == '%' ? isOfClass(letter, set[1]) : set[0] == '.' || set[0] == static_cast<char>(letter);
}

} // namespace

std::optional<std::size_t> PatternMatcher::matchAt(std::size_t start) {
    captureCount_ = 0;
    const End end = matchRest(start, 0);
    whole_ = {start, end.value_or(start), Capture::State::Closed};
    return end;
}

std::optional<std::size_t> PatternMatcher::findPlain(std::size_t start) {
    for (std::size_t at = subject_.find(pattern_.substr(0, 1), start); at != std::string_view::npos;
         at = subject_.find(pattern_[0], at + 1)) {
        if (subject_.substr(at).starts_with(pattern_)) {
            return at;
        }
        spend(pattern_.size());
    }
    return std::nullopt;
}

void PatternMatcher::pushCapture(int index) const {
    const Capture& capture = captureCount_ > 0 && index >= 0 ? captures_.at(index) : whole_;
    if (capture.state == Capture::State::Open) {
        reject("unfinished capture");
    }

    if (capture.state == Capture::State::Position) {
        lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
    } else {
        pushText(lua_, subject_.substr(capture.start, capture.end - capture.start));
    }
}

int PatternMatcher::pushCaptures() const {
    const int count = std::max(captureCount_, 1);
    luaL_checkstack(lua_, count, "too many captures");
    for (int index = 0; index < count; ++index) {
        pushCapture(index);
    }
    return count;
}

void PatternMatcher::spend(std::size_t steps) {
    constexpr std::size_t kStepsBetweenLooks = 1 << 16;

    steps_ += steps;
    if (steps_ > kStepsBetweenLooks) {
        steps_ = 0;
        Sandbox::checkTime(lua_);
    }
}

PatternMatcher::End PatternMatcher::matchRest(std::size_t at, std::size_t item) {
    constexpr int kDeepest = 200;
    if (depth_ == kDeepest) {
        reject("pattern too complex");
    }

    const Scoped deeper(depth_, depth_ + 1);
    spend(1);
    return matchItems(at, item);
}

PatternMatcher::End PatternMatcher::matchItems(std::size_t at, std::size_t item) {
    while (item < pattern_.size()) {
        const std::string_view rest = pattern_.substr(item);
        if (rest[0] == '(' || rest[0] == ')') {
            return rest[0] == '(' ? openCapture(at, item + 1) : closeCapture(at, item + 1);
        }
        if (rest == "$") {
            return at == subject_.size() ? End(at) : std::nullopt;
        }

        if (rest[0] == '%' && rest.size() > 1 &&
            (rest[1] == 'b' || rest[1] == 'f' || (rest[1] >= '0' && rest[1] <= '9'))) {
            const End end = matchEscape(at, item);
            if (!end) {
                return std::nullopt;
            }
            at = *end;
            continue;
        }

        const std::string_view set = setAt(item);
        const char quantifier = set.size() < rest.size() ? rest[set.size()] : '\0';
        const bool isOptional = quantifier == '*' || quantifier == '-' || quantifier == '?';
        const bool isThere = isInSet(at, set);
        item += set.size();

        if (!isThere && !isOptional) {
            return std::nullopt;
        }
        if (isThere && (isOptional || quantifier == '+')) {
            return repeat(at, set, quantifier, item + 1);
        }
        if (isThere) {
            ++at;
        } else {
            ++item;
        }
    }
    return at;
}

PatternMatcher::End PatternMatcher::openCapture(std::size_t at, std::size_t item) {
    if (captureCount_ == kMostCaptures) {
        reject("too many captures");
    }

    const bool isPosition = pattern_.substr(item).starts_with(')');
    captures_.at(captureCount_++) = {at, at, isPosition ? Capture::State::Position : Capture::State::Open};
    const End end = matchRest(at, isPosition ? item + 1 : item);
    if (!end) {
        --captureCount_;
    }
    return end;
}

PatternMatcher::End PatternMatcher::closeCapture(std::size_t at, std::size_t item) {
    int index = captureCount_ - 1;
    while (index >= 0 && captures_.at(index).state != Capture::State::Open) {
        --index;
    }
    if (index < 0) {
        reject("invalid pattern capture");
    }

    Capture& capture = captures_.at(index);
    capture = {capture.start, at, Capture::State::Closed};
    const End end = matchRest(at, item);
    capture.state = end ? Capture::State::Closed : Capture::State::Open;
    return end;
}

PatternMatcher::End PatternMatcher::repeat(std::size_t at, std::string_view set, char quantifier,
                                           std::size_t rest) {
    if (quantifier == '-') {
        End end = matchRest(at, rest);
        while (!end && isInSet(at, set)) {
            end = matchRest(++at, rest);
        }
        return end;
    }

    std::size_t count = 1;
    while (quantifier != '?' && isInSet(at + count, set)) {
        ++count;
    }

    End end = matchRest(at + count, rest);
    while (!end && count > (quantifier == '+' ? 1 : 0)) {
        --count;
        end = matchRest(at + count, rest);
    }
    return end;
}

PatternMatcher::End PatternMatcher::matchEscape(std::size_t at, std::size_t& item) {
    const char kind = pattern_[item + 1];
    item += 2;

    if (kind == 'b') {
        if (item + 2 > pattern_.size()) {
            reject("malformed pattern (missing arguments to '%b')");
        }
        item += 2;
        return matchBalanced(at, pattern_[item - 2], pattern_[item - 1]);
    }
    if (kind != 'f') {
        return matchCaptured(at, kind - '1');
    }

    if (!pattern_.substr(item).starts_with('[')) {
        reject("missing '[' after '%f' in pattern");
    }
    const std::string_view set = setAt(item);
    item += set.size();

    // A frontier sees a NUL beyond each end of the subject.
    const char before = at > 0 ? subject_[at - 1] : '\0';
    const char after = at < subject_.size() ? subject_[at] : '\0';
    return !holds(set, before) && holds(set, after) ? End(at) : std::nullopt;
}

PatternMatcher::End PatternMatcher::matchBalanced(std::size_t at, char open, char close) {
    if (!subject_.substr(at).starts_with(open)) {
        return std::nullopt;
    }

    std::size_t unclosed = 1;
    for (++at; at < subject_.size() && unclosed > 0; ++at) {
        spend(1);
        if (subject_[at] == close) {
            --unclosed;
        } else if (subject_[at] == open) {
            ++unclosed;
        }
    }
    return unclosed == 0 ? End(at) : std::nullopt;
}

PatternMatcher::End PatternMatcher::matchCaptured(std::size_t at, int index) {
    if (index < 0 || index >= captureCount_ || captures_.at(index).state == Capture::State::Open) {
        reject("invalid capture index %{}", index + 1);
    }

    const Capture& capture = captures_.at(index);
    const std::string_view text = subject_.substr(capture.start, capture.end - capture.start);
    spend(text.size() + 1);
    return capture.state == Capture::State::Closed && subject_.substr(at).starts_with(text)
               ? End(at + text.size())
               : std::nullopt;
}

std::string_view PatternMatcher::setAt(std::size_t item) {
    const std::string_view rest = pattern_.substr(item);
    if (rest == "%") {
        reject("malformed pattern (ends with '%')");
    }
    if (rest[0] != '[') {
        return rest.substr(0, rest[0] == '%' ? 2 : 1);
    }

    // The first member may itself be a ']'.
    const std::size_t first = rest.starts_with("[^") ? 2 : 1;
    for (std::size_t at = first; at < rest.size(); at += rest[at] == '%' ? 2 : 1) {
        if (rest[at] == ']' && at > first) {
            spend(at);
            return rest.substr(0, at + 1);
        }
    }
    reject("malformed pattern (missing ']')");
}

bool PatternMatcher::isInSet(std::size_t at, std::string_view set) {
    spend(set.size());
    return at < subject_.size() && holds(set, subject_[at]);
}

} // namespace diorama
