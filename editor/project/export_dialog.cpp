#include "editor/project/export_dialog.h"

#include "editor/widgets/folder_dialog.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QRadioButton>
#include <QSettings>

namespace diorama {

std::optional<ExportAnswer> askHowToExport(QWidget& window, const ExportQuestion& question) {
    constexpr const char* kWebSetting = "export/web";

    QRadioButton web(QObject::tr("&Web: a page to put on any file host, which plays in a browser"));
    QRadioButton program(QObject::tr("Li&nux: a folder that starts with a double click"));
    QCheckBox startsHere(
        QObject::tr("&Start the game with %1 instead").arg(QString(question.openScene).replace('&', "&&")));
    QCheckBox usedOnly(QObject::tr("&Leave out scenes and assets that the game doesn't use"));
    web.setObjectName("exportForWeb");

    FolderQuestion folderQuestion{QObject::tr("Export"),
                                  QObject::tr("Write the game to a folder that you can hand to a friend."),
                                  QObject::tr("&Export"),
                                  {&web, &program}};
    if (!question.mainScene.isEmpty()) {
        folderQuestion.explanation +=
            ' ' + QObject::tr("It starts with the project's main scene, %1.").arg(question.mainScene);
        folderQuestion.options << &startsHere;
    }
    if (question.isInProject) {
        folderQuestion.options << &usedOnly;
    }

    const auto suggestion = [&](bool isWeb) { return isWeb ? question.webFolder : question.linuxFolder; };
    web.setChecked(QSettings().value(kWebSetting).toBool());
    program.setChecked(!web.isChecked());
    QObject::connect(&web, &QRadioButton::toggled, [&](bool isWeb) {
        // A folder that the user has typed stays.
        if (auto* folder = web.window()->findChild<QLineEdit*>(); folder->text() == suggestion(!isWeb)) {
            folder->setText(suggestion(isWeb));
        }
    });

    const QString folder = askForFolder(window, folderQuestion, suggestion(web.isChecked()));
    if (folder.isEmpty()) {
        return std::nullopt;
    }

    QSettings().setValue(kWebSetting, web.isChecked());
    return ExportAnswer{folder, web.isChecked() ? Platform::Web : Platform::Linux, startsHere.isChecked(),
                        usedOnly.isChecked()};
}

} // namespace diorama
