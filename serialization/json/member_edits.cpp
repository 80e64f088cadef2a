#include "serialization/json/member_edits.h"

#include "assets/files.h"
#include "serialization/json/json_writer.h"

namespace diorama {
namespace {

struct MemberText {
    std::string_view key;
    std::size_t start = 0;
    std::size_t valueStart = 0;
    std::size_t end = 0;
    std::optional<std::size_t> comma;
};

struct ObjectText {
    std::size_t open = 0;
    std::vector<MemberText> members;
};

/// Just after the string, the comment or the single letter that starts there.
std::size_t endOfToken(std::string_view json, std::size_t start) {
    if (json[start] == '/') {
        const bool isBlock = json[start + 1] == '*';
        return isBlock ? json.find("*/", start + 2) + 2 : std::min(json.find('\n', start), json.size());
    }

    std::size_t end = start + 1;
    while (json[start] == '"' && json[end] != '"') {
        end += json[end] == '\\' ? 2 : 1;
    }
    return json[start] == '"' ? end + 1 : end;
}

ObjectText scanObject(std::string_view json) {
    ObjectText object;
    int depth = 0;
    for (std::size_t at = 0, end = 0; at < json.size(); at = end) {
        const char mark = json[at];
        end = endOfToken(json, at);
        const bool closes = mark == '}' || mark == ']';
        if (std::string_view("/ \t\r\n:").find(mark) != std::string_view::npos || (depth == 1 && closes)) {
            continue;
        }

        if (depth == 0) {
            object.open = at;
        } else if (object.members.empty() || object.members.back().comma) {
            object.members.push_back({json.substr(at + 1, end - at - 2), at});
        } else if (MemberText& member = object.members.back(); depth == 1 && mark == ',') {
            member.comma = at;
        } else {
            if (member.valueStart == 0) {
                member.valueStart = at;
            }
            member.end = end;
        }
        depth += static_cast<int>(mark == '{' || mark == '[') - static_cast<int>(closes);
    }
    return object;
}

std::string withMemberAdded(std::string json, const ObjectText& object, std::string_view key,
                            const std::string& value) {
    const std::string lineEnd = json.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    std::string line = lineEnd + "  ";
    appendQuoted(line, key);
    line += ": " + value;
    if (object.members.empty()) {
        return json.insert(object.open + 1, json[object.open + 1] == '}' ? line + lineEnd : line);
    }

    // A comment at the end of the last member's line stays with that.
    const std::size_t end = object.members.back().end;
    const std::size_t next = json.find_first_not_of(" \t", end);
    json.insert(json.compare(next, 2, "//") == 0 ? json.find_first_of("\r\n", next) : end, line);
    return json.insert(end, ",");
}

std::string withMemberRemoved(std::string json, const ObjectText& object, std::size_t index) {
    const MemberText& member = object.members[index];
    if (member.comma) {
        json.erase(*member.comma, 1);
    }

    // The space in front of it goes too, unless that would join what follows it to a comment.
    const std::size_t before = json.find_last_not_of(" \t\r\n", member.start - 1) + 1;
    const std::size_t after = json.find_first_not_of(" \t", member.end);
    const bool endsLine = json[after] == '\n' || json[after] == '\r';
    const bool followsComment = json.find("//", index > 0 ? object.members[index - 1].end : 0) < member.start;
    const std::size_t start = endsLine || (json[after] == '}' && !followsComment) ? before : member.start;
    json.erase(start, after - start);

    if (!member.comma && index > 0) {
        json.erase(*object.members[index - 1].comma, 1);
    }
    return json;
}

} // namespace

std::string withMemberSet(std::string_view json, std::string_view key, const Value& value) {
    const ObjectText object = scanObject(json);
    const auto member = std::ranges::find_if(
        object.members, [&](const MemberText& each) { return equalIgnoringCase(each.key, key); });
    const bool isThere = member != object.members.end();
    if (value.isNull()) {
        return isThere ? withMemberRemoved(std::string(json), object, member - object.members.begin())
                       : std::string(json);
    }

    std::string written;
    appendJson(written, value);
    return isThere ? std::string(json).replace(member->valueStart, member->end - member->valueStart, written)
                   : withMemberAdded(std::string(json), object, key, written);
}

} // namespace diorama
