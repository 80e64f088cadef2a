#include "editor/shell/manual.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>

namespace diorama {
namespace {

QString contentOf(const QUrl& file) {
    return toQt(readFile(file.toLocalFile().toStdString()).value_or(""));
}

} // namespace

class ManualTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theHelpMenuOpensItAndBackspaceGoesBack() {
        Driver editor;
        editor.choose({"Help", "Tutorial"});
        auto& manual = editor.find<Manual>();
        VERIFY_CONTAINS(manual.toPlainText().toStdString(), "New Project");

        manual.showPage("docs/scripting.md#the-world");
        QCOMPARE(manual.cursorForPosition({40, 4}).block().text(), "The world");

        QTest::keyClick(&manual, Qt::Key_Backspace);
        QCOMPARE(manual.source().fileName(), "tutorial.md");
    }

    void everyLinkAndPictureLeadsSomewhere() {
        const QDir docs(DIORAMA_SOURCE_DIR "/docs");
        QStringList broken;
        int links = 0;

        for (const QString& page :
             docs.entryList({"*.md"}) + QStringList{"../README.md", "../CONTRIBUTING.md"}) {
            const QUrl here = QUrl::fromLocalFile(docs.filePath(page));
            for (const auto& link : QRegularExpression(R"(\]\(([^) ]+)\))").globalMatch(contentOf(here))) {
                const QUrl there = here.resolved(link.captured(1));
                const QRegularExpression heading("^#+ " + there.fragment().replace('-', "[^\\w\\n]+") + "$",
                                                 QRegularExpression::CaseInsensitiveOption |
                                                     QRegularExpression::MultilineOption);
                if (contentOf(there).isEmpty() ||
                    (there.hasFragment() && !contentOf(there).contains(heading))) {
                    broken << page + ": " + link.captured(1);
                }
                ++links;
            }
        }

        QVERIFY(links > 40);
        QCOMPARE(broken.join('\n'), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(ManualTest)
#include "manual_test.moc"
