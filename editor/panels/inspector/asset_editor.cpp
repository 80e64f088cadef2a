#include "assets/asset_cache.h"
#include "editor/extension/thumbnails.h"
#include "editor/panels/inspector/field_editors.h"
#include "editor/widgets/asset_dialog.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/file_drops.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QToolButton>

namespace diorama {
namespace {

/// A path to type, to choose from the project's files, or to fetch from anywhere.
class AssetEditor final : public FieldEditor {
public:
    explicit AssetEditor(const FieldBinding& bound) : FieldEditor(bound) {

        QToolButton* list = add(theme::iconButton("chevron-down", tr("Choose from the project")), 0);
        QToolButton* browse = add(theme::iconButton("open", tr("Browse for a file")), 0);

        connect(path_, &TextField::committed, this,
                [this](const QString& text) { take(text.trimmed().toStdString()); });
        connect(list, &QToolButton::clicked, this, [this] { choose(); });

        path_->setAcceptDrops(false);
        acceptFileDrops(
            *this,
            [this](const Files& files, QPoint) {
                return field().asset->takes(files.front().string()) ? rect() : QRect();
            },
            [this](const Files& files, QPoint) { take(files.front().string()); });

        connect(browse, &QToolButton::clicked, this, [this] {
            if (const fs::path file = askForAsset(this, *field().asset, assets().root()); !file.empty()) {
                take(file.string());
            }
        });
    }

    void refresh() override {
        path_->setPlaceholderText(placeholder());
        path_->showText(toQt(shownValue().text()));
        path_->setToolTip(theme::plainTip(path_->text()));
    }

private:
    AssetCache& assets() const { return binding().source.world().assets(); }

    void take(const std::string& typed) {
        EntitySource& source = binding().source;
        const Gesture gesture = source.beginGesture();
        const Result<std::string> path =
            fs::path(typed).is_absolute() ? source.adoptFile(typed, *field().asset, gesture) : typed;
        if (path) {
            assets().rescan();
            binding().set(path->empty() ? Value() : Value(*path), gesture);
        } else {
            path_->refuse(toQt(path.error()));
        }
    }

    void choose() {
        Thumbnails* thumbnails = Thumbnails::around(*this);
        const auto search = [this, thumbnails,
                             files = searchAssets(assets(), *field().asset)](const QString& words) {
            std::vector<Choice> choices = files(words);
            for (Choice& choice : choices) {
                const AssetKind* kind = binding().source.world().schema().assetKindOf(choice.key);
                if (thumbnails != nullptr &&
                    thumbnails->hasPicturesOf(kind != nullptr ? *kind : *field().asset)) {
                    choice.picture = [thumbnails, path = choice.key,
                                      shown = kind != nullptr ? *kind : *field().asset] {
                        const Thumbnails::Thumbnail* thumbnail = thumbnails->of(path, shown);
                        return thumbnail != nullptr ? thumbnail->picture : QIcon();
                    };
                }
            }
            return choices;
        };

        auto* chooser = new Chooser(this, tr("Search the project"), search);
        connect(chooser, &Chooser::chosen, this, [this](const std::string& path) { take(path); });
        if (thumbnails != nullptr) {
            connect(thumbnails, &Thumbnails::made, chooser, &Chooser::redraw);
        }
    }

    TextField* path_ = add(new TextField);
};

} // namespace

FieldEditor* makeAssetEditor(const FieldBinding& binding) {
    return new AssetEditor(binding);
}

} // namespace diorama
