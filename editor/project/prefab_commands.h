#pragma once

#include "editor/project/document_host.h"

namespace diorama {

/// What is done to prefabs' files from a scene that holds them.
class PrefabCommands final : public QObject {
    Q_OBJECT

public:
    PrefabCommands(DocumentHost& host, QWidget& window);

    /// These two ask for the name of the file.
    void makeFromSelection();
    void makeVariantOfCurrent();

    void makeFrom(const Ids& ids, const std::string& path);

private:
    bool mayWritePrefab();
    Result<void> checkPlace(const std::string& path) const;
    void askForFile(const QString& title, const QString& stem,
                    const std::function<Result<void>(const std::string& path)>& make);

    void applyToEachPrefab(const std::vector<Override>& overrides);

    /// The prefab is changed in a tab of its own, where that can be undone, and saved.
    Result<QString> apply(const std::vector<Override>& overrides);

    DocumentHost& host_;
    QWidget& window_;
};

} // namespace diorama
