#pragma once

#include <QLabel>

namespace diorama {

/// The path of a project's folder, with a link for each folder above it.
class Breadcrumbs final : public QLabel {
    Q_OBJECT

public:
    Breadcrumbs();

    void showFolder(const std::string& shown);

Q_SIGNALS:
    void folderChosen(const std::string& folder);
};

} // namespace diorama
