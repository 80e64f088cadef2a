#include "editor/project/new_project_dialog.h"

#include "editor/widgets/folder_dialog.h"
#include "serialization/new_project.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDir>
#include <QLabel>
#include <QRadioButton>

namespace diorama {

std::optional<NewProjectAnswer> askWhichProject(QWidget& window) {
    QString name = QObject::tr("my-game");
    for (int number = 2; QDir::home().exists(name); ++number) {
        name = QObject::tr("my-game-%1").arg(number);
    }

    QWidget templates;
    QButtonGroup choice;
    auto* column = new QVBoxLayout(&templates);
    column->setContentsMargins({});
    column->addWidget(new QLabel(QObject::tr("Template")));
    for (const ProjectTemplate& each : kProjectTemplates) {
        auto* button = new QRadioButton(QString("&%1: %2").arg(each.title, each.summary));
        button->setObjectName("template." + QString::fromUtf8(each.name));
        choice.addButton(button, static_cast<int>(choice.buttons().size()));
        column->addWidget(button);
    }
    choice.button(0)->setChecked(true);

    const QString folder = askForFolder(window,
                                        {QObject::tr("New Project"),
                                         QObject::tr("Make a project in this folder."),
                                         QObject::tr("&Create"),
                                         {&templates}},
                                        QDir::home().filePath(name));
    if (folder.isEmpty()) {
        return std::nullopt;
    }
    return NewProjectAnswer{folder, kProjectTemplates.at(choice.checkedId()).name};
}

} // namespace diorama
