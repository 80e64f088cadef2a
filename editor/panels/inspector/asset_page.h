#pragma once

#include "editor/extension/form.h"
#include "editor/extension/thumbnails.h"
#include <QWidget>

namespace diorama {

/// What the inspector shows for a file of the project: its picture and its details, and the fields of one
/// that holds a component's, such as a material. A change to those is saved at once.
class AssetPage final : public QWidget {
    Q_OBJECT

public:
    AssetPage(CurrentSource& source, const EditorFeature& features, Thumbnails& thumbnails, std::string path);

    /// False if the file is gone.
    bool refresh();

private:
    /// For each field of the file: what is declared for it, if it is a group.
    std::vector<std::shared_ptr<const Fields>> groupMembers() const;
    void makeForm();
    void readFields();
    void showThumbnail();
    std::vector<Member> changesTo(const Value& values) const;
    void preview(const Value& values);
    void save();

    CurrentSource& source_;
    const EditorFeature& features_;
    Thumbnails& thumbnails_;
    const std::string path_;
    const AssetKind* kind_;

    QLabel* picture_;
    QLabel* details_;
    QLabel* problems_;
    QWidget* card_ = nullptr;
    Form* form_ = nullptr;
    std::vector<std::shared_ptr<const Fields>> members_;

    /// Of the file as it was last read.
    std::optional<FileStamp> stamp_;

    Value fields_;
    bool isPreviewing_ = false;
};

} // namespace diorama
