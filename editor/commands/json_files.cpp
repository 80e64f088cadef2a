#include "editor/commands/json_files.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "serialization/atomic_file.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/member_edits.h"

namespace diorama {
namespace {

struct ObjectFile {
    std::string text;
    Value value;
};

Result<ObjectFile> readWithText(const fs::path& root, const std::string& path) {
    return readWithin(root, path)
        .map_error(
            [&](const std::string& reason) { return fmt::format("cannot read '{}': {}", path, reason); })
        .and_then([&](std::string bytes) -> Result<ObjectFile> {
            const SourceMap source(path, std::move(bytes));
            Diagnostics problems;
            const std::optional<Value> value = readJson(source, problems);
            if (!value || hasErrors(problems)) {
                return failure("{}", problems.front().placedExplanation());
            }
            if (!value->isObject()) {
                return failure("'{}' should hold an object, but holds {}", path, describe(*value));
            }
            return ObjectFile{std::string(source.text()), *value};
        });
}

/// Doing it and undoing it both exchange some members with those that it holds.
class MemberExchange final : public FileOperation {
public:
    MemberExchange(fs::path root, std::string path, std::vector<Member> members)
        : root_(std::move(root)), path_(std::move(path)), members_(std::move(members)) {}

    Result<void> exchange() {
        return readWithText(root_, path_).and_then([this](ObjectFile file) {
            std::vector<Member> replaced;
            for (const Member& member : members_) {
                const auto old = std::ranges::find_if(file.value.members(), [&](const Member& each) {
                    return equalIgnoringCase(each.key, member.key);
                });
                replaced.push_back({member.key, old != file.value.members().end() ? old->value : Value()});
                file.text = withMemberSet(file.text, member.key, member.value);
            }
            return writeAtomically(root_ / path_, file.text).map([&] { members_ = std::move(replaced); });
        });
    }

    bool editsValues() const override { return true; }

private:
    Result<void> undo() override { return exchange(); }
    Result<void> redo() override { return exchange(); }

    fs::path root_;
    std::string path_;
    std::vector<Member> members_;
};

} // namespace

Result<Value> readObjectFile(const fs::path& root, const std::string& path) {
    return readWithText(root, path).map([](const ObjectFile& file) { return file.value; });
}

Result<void> editObjectFile(EntitySource& source, const std::string& path, const std::vector<Member>& members,
                            const QString& label) {
    const auto operation = std::make_shared<MemberExchange>(source.world().assets().root(), path, members);
    Result<void> written = operation->exchange();
    previewObjectFile(source, path, std::nullopt);

    if (!written) {
        Q_EMIT source.notice(QObject::tr("%1 was not changed: %2").arg(toQt(path), toQt(written.error())));
        return written;
    }
    return source.submit({.label = label, .fileOperations = {operation}});
}

void previewObjectFile(EntitySource& source, const std::string& path, const std::optional<Value>& contents) {
    const World& world = source.world();
    const AssetKey key(path, world.services().loadJson);
    if (contents) {
        world.assets().store()->replace(key, std::make_shared<const Value>(*contents));
    } else {
        world.assets().store()->reload(key);
    }
    Q_EMIT source.filesChanged();
}

} // namespace diorama
