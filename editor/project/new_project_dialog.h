#pragma once

#include <QString>
#include <optional>

class QWidget;

namespace diorama {

struct NewProjectAnswer {
    QString folder;
    std::string_view templateName;
};

/// Nothing if the user cancels.
std::optional<NewProjectAnswer> askWhichProject(QWidget& window);

} // namespace diorama
