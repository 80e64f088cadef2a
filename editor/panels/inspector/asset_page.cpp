#include "editor/panels/inspector/asset_page.h"

#include "assets/importable.h"
#include "editor/commands/json_files.h"
#include "editor/widgets/theme.h"
#include "engine/world/component_file.h"
#include <QBoxLayout>
#include <QLabel>
#include <QLocale>

namespace diorama {
namespace {

std::string placeholderOf(const Field& field) {
    if (field.type == FieldType::Float) {
        return Value(field.usual).digits();
    }
    return field.asset ? "none" : "default";
}

} // namespace

AssetPage::AssetPage(CurrentSource& source, const EditorFeature& features, Thumbnails& thumbnails,
                     std::string path)
    : source_(source), features_(features), thumbnails_(thumbnails), path_(std::move(path)),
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
        card_ = new QFrame;
        card_->setProperty("role", "card");
        (new QVBoxLayout(card_))->setContentsMargins(10, 8, 6, 8);
        column->addWidget(card_);
    }
    column->addStretch();

    connect(&thumbnails, &Thumbnails::made, this, &AssetPage::showThumbnail);
    refresh();
}

bool AssetPage::refresh() {
    const fs::path file = source_->world().assets().root() / path_;
    const FileStamp stamp = stampOf(file);
    if (card_ != nullptr && (stamp_ != stamp || groupMembers() != members_)) {
        readFields();
    }
    stamp_ = stamp;
    showThumbnail();

    std::error_code error;
    return fs::exists(file, error);
}

std::vector<std::shared_ptr<const Fields>> AssetPage::groupMembers() const {
    std::vector<std::shared_ptr<const Fields>> members;
    for (const Field& field : source_->world().schema().components[*kind_->component].fields) {
        members.push_back(field.members ? field.members(source_->world(), fields_) : nullptr);
    }
    return members;
}

void AssetPage::makeForm() {
    members_ = groupMembers();

    Fields fields;
    auto members = members_.begin();
    for (const Field& field : source_->world().schema().components[*kind_->component].fields) {
        if (const std::shared_ptr<const Fields>& declared = *members++; declared && !declared->empty()) {
            Field& record = fields.emplace_back(recordOfMembers(*declared));
            record.name = field.name;
            record.help = field.help;
        } else if (!field.isOnlyForEntities && field.type != FieldType::Group) {
            fields.emplace_back(field).whenUnset = placeholderOf(field);
        }
    }

    // It may be the one whose change has led here.
    if (form_ != nullptr) {
        form_->disconnect(this);
        form_->hide();
        form_->deleteLater();
    }
    form_ = new Form(source_, features_, std::move(fields), {});
    card_->layout()->addWidget(form_);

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

    if (form_ == nullptr || groupMembers() != members_) {
        makeForm();
    }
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
