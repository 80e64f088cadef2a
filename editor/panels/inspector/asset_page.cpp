#include "editor/panels/inspector/asset_page.h"

#include "assets/importable.h"
#include "editor/commands/json_files.h"
#include "editor/widgets/theme.h"
#include "engine/world/component_file.h"
#include <QBoxLayout>
#include <QLabel>
#include <QLocale>

namespace diorama {

AssetPage::AssetPage(CurrentSource& source, const EditorFeature& features, Thumbnails& thumbnails,
                     std::string path)
    : source_(source), thumbnails_(thumbnails), path_(std::move(path)),
      kind_(source->world().schema().assetKindOf(path_)), picture_(new QLabel),
      details_(theme::label({}, "dim")), problems_(theme::label({}, "warning")) {
    setObjectName("asset");
    picture_->setObjectName("asset.picture");
    picture_->setFixedSize(128, 128);
    picture_->setAlignment(Qt::AlignCenter);
    details_->setObjectName("asset.details");
    problems_->setObjectName("asset.problems");
    problems_->hide();

    QLabel* name = theme::label(withBreaks(toQt(assetStemOf(path_))), "heading");
    auto* words = new QVBoxLayout;
    words->addWidget(name);
    words->addWidget(details_);
    words->addStretch();

    auto* head = new QHBoxLayout;
    head->setSpacing(10);
    head->addWidget(picture_, 0, Qt::AlignTop);
    head->addLayout(words, 1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addLayout(head);
    column->addWidget(problems_);
    if (kind_ != nullptr && kind_->component) {
        addForm(features, source->world().schema().components[*kind_->component]);
    }
    column->addStretch();

    connect(&thumbnails, &Thumbnails::made, this, &AssetPage::showThumbnail);
    refresh();
}

bool AssetPage::refresh() {
    const fs::path file = source_->world().assets().root() / path_;
    if (const FileStamp stamp = stampOf(file); std::exchange(stamp_, stamp) != stamp && form_ != nullptr) {
        readFields();
    }
    showThumbnail();

    std::error_code error;
    return fs::exists(file, error);
}

void AssetPage::addForm(const EditorFeature& features, const ComponentType& type) {
    Fields fields;
    for (const Field& field : type.fields) {
        if (!field.isOnlyForEntities) {
            fields.emplace_back(field).whenUnset = field.asset ? "none" : "default";
        }
    }

    auto* card = new QFrame;
    card->setProperty("role", "card");
    form_ = new Form(source_, features, std::move(fields), {});
    (new QVBoxLayout(card))->addWidget(form_);
    card->layout()->setContentsMargins(10, 8, 6, 8);
    layout()->addWidget(card);

    connect(form_, &Form::shown, this, &AssetPage::preview);
    connect(form_, &Form::committed, this, &AssetPage::save);
}

void AssetPage::readFields() {
    const World& world = source_->world();
    const Result<Value> file = readObjectFile(world.assets().root(), path_);
    Diagnostics problems;
    fields_ = fieldsOfFile(world.schema().components[*kind_->component], file.value_or(Value::object({})),
                           problems);

    QStringList lines;
    if (!file) {
        lines << toQt(file.error());
    }
    for (const Diagnostic& problem : problems) {
        lines << toQt(problem.explanation());
    }
    problems_->setText(lines.join('\n'));
    problems_->setHidden(lines.isEmpty());

    form_->setEnabled(file.has_value());
    form_->setValues(fields_);
}

void AssetPage::showThumbnail() {
    const Thumbnails::Thumbnail* thumbnail =
        kind_ != nullptr && !needsConverting(path_) ? thumbnails_.of(path_, *kind_) : nullptr;
    const QIcon icon = kind_ != nullptr ? theme::icon(toQt(kind_->name)) : QIcon();
    if (thumbnail != nullptr && !thumbnail->picture.isNull()) {
        picture_->setPixmap(thumbnail->picture.pixmap(picture_->size()));
    } else {
        picture_->setPixmap((icon.isNull() ? theme::icon("file") : icon).pixmap(56));
    }

    QStringList lines{withBreaks(toQt(path_)), QLocale().formattedDataSize(static_cast<qint64>(stamp_->size),
                                                                           0, QLocale::DataSizeSIFormat)};
    if (thumbnail != nullptr && !thumbnail->remark.isEmpty()) {
        lines << thumbnail->remark;
    }
    details_->setText(lines.join('\n'));
}

std::vector<Member> AssetPage::changesTo(const Value& values) const {
    std::vector<Member> changes;
    for (const Field& field : source_->world().schema().components[*kind_->component].fields) {
        if (values[field.name] != fields_[field.name]) {
            changes.push_back({field.name, values[field.name]});
        }
    }
    return changes;
}

void AssetPage::preview(const Value& values) {
    const bool differs = !changesTo(values).empty();
    if (std::exchange(isPreviewing_, differs) || differs) {
        previewObjectFile(*source_, path_, differs ? std::optional(values) : std::nullopt);
    }
}

void AssetPage::save() {
    const std::vector<Member> changes = changesTo(form_->values());
    if (!changes.empty()) {
        isPreviewing_ = false;
        editObjectFile(*source_, path_, changes,
                       tr("Set %1 of %2").arg(toQt(changes.front().key), toQt(assetStemOf(path_))));
        readFields();
    }
}

} // namespace diorama
