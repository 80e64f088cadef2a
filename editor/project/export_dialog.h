#pragma once

#include "serialization/installation.h"

#include <QString>
#include <optional>

class QWidget;

namespace diorama {

struct ExportQuestion {
    /// The folders to suggest.
    QString linuxFolder;
    QString webFolder;

    /// The titles of the project's main scene and of the open one, if those differ.
    QString mainScene;
    QString openScene;

    bool isInProject = false;
};

struct ExportAnswer {
    QString folder;
    Platform platform = Platform::Linux;
    bool startsWithOpenScene = false;
    bool usedOnly = false;
};

/// Nothing if the user cancels.
std::optional<ExportAnswer> askHowToExport(QWidget& window, const ExportQuestion& question);

} // namespace diorama
