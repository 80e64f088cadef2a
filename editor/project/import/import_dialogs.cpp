#include "editor/project/import/import_dialogs.h"

#include "editor/model/text.h"
#include "editor/widgets/questions.h"
#include "editor/widgets/theme.h"
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

namespace diorama {
namespace {

constexpr const char* kScaleSetting = "import/scale";
constexpr const char* kZUpSetting = "import/zUp";

/// It sets `scale`, and follows it.
QComboBox* unitChooserFor(QDoubleSpinBox& scale) {
    auto* units = new QComboBox;
    units->setObjectName("unit");
    units->setPlaceholderText(QObject::tr("Other"));
    units->addItem(QObject::tr("Metres"), 1.0);
    units->addItem(QObject::tr("Centimetres"), 0.01);
    units->addItem(QObject::tr("Millimetres"), 0.001);
    units->addItem(QObject::tr("Inches"), 0.0254);
    units->addItem(QObject::tr("Feet"), 0.3048);

    const auto follow = [units](double metres) { units->setCurrentIndex(units->findData(metres)); };
    follow(scale.value());
    QObject::connect(&scale, &QDoubleSpinBox::valueChanged, units, follow);
    QObject::connect(units, &QComboBox::activated, &scale,
                     [units, &scale] { scale.setValue(units->currentData().toDouble()); });
    return units;
}

} // namespace

std::optional<ImportUnits> askForUnits(const QString& subject) {
    QSettings settings;
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(QObject::tr("Import"));
    dialog.setMinimumWidth(400);

    auto* scale = new QDoubleSpinBox;
    scale->setObjectName("scale");
    scale->setButtonSymbols(QAbstractSpinBox::NoButtons);
    scale->setDecimals(4);
    scale->setRange(0.0001, 10'000);
    scale->setSuffix(QObject::tr(" m"));
    scale->setValue(settings.value(kScaleSetting, 1.0).toDouble());

    auto* up = new QComboBox;
    up->setObjectName("up");
    up->addItems({QObject::tr("Y, as in most OBJ files"), QObject::tr("Z, as in most STL files and scans")});
    up->setCurrentIndex(settings.value(kZUpSetting).toBool() ? 1 : 0);

    QDialogButtonBox* buttons = makeDialogButtons(dialog, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(QObject::tr("&Import"));

    auto* form = new QFormLayout(&dialog);
    form->setSpacing(12);
    form->addRow(theme::label(
        QObject::tr(
            "OBJ, STL and PLY files don't say how large they are, or which way is up. How was %1 made?")
            .arg(subject)));
    form->addRow(QObject::tr("&Unit"), unitChooserFor(*scale));
    form->addRow(QObject::tr("&One unit is"), scale);
    form->addRow(QObject::tr("U&p axis"), up);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }

    settings.setValue(kScaleSetting, scale->value());
    settings.setValue(kZUpSetting, up->currentIndex() == 1);
    return ImportUnits{static_cast<float>(scale->value()), up->currentIndex() == 1};
}

bool askToReplace(const std::string& path) {
    QMessageBox box(
        QMessageBox::Question, QObject::tr("Diorama"),
        QObject::tr("The project has a different %1. Replace it, wherever it is used?").arg(toQt(path)), {},
        QApplication::activeWindow());
    box.setTextFormat(Qt::PlainText);
    const QPushButton* replace = box.addButton(QObject::tr("&Replace"), QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(QObject::tr("&Keep Both"), QMessageBox::RejectRole));
    box.exec();
    return box.clickedButton() == replace;
}

void showImportSummary(const QString& summary, const QString& details) {
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(QObject::tr("Import"));
    dialog.resize(720, 360);

    auto* list = new QPlainTextEdit(details);
    list->setReadOnly(true);
    list->setAccessibleName(QObject::tr("Details"));

    auto* column = new QVBoxLayout(&dialog);
    column->setSpacing(12);
    column->addWidget(theme::label(summary));
    column->addWidget(list);
    column->addWidget(makeDialogButtons(dialog, QDialogButtonBox::Ok));
    dialog.exec();
}

} // namespace diorama
