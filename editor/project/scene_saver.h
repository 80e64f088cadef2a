#pragma once

#include "assets/files.h"
#include <QCoreApplication>
#include <QWidget>

namespace diorama {

class DocumentHost;

/// Saves the open scenes, and asks and tells the user what that needs.
class SceneSaver {
    Q_DECLARE_TR_FUNCTIONS(SceneSaver)

public:
    SceneSaver(DocumentHost& host, QWidget& window) : host_(host), window_(window) {}

    bool save();
    bool saveAs();
    void saveAll();
    /// Asks nothing.
    Result<void> saveTo(const fs::path& file);

private:
    bool saveOrExplain(const fs::path& file);

    DocumentHost& host_;
    QWidget& window_;
};

/// A name as it was typed, completed to end in ".scene.json".
QString withSceneSuffix(QString file);

} // namespace diorama
