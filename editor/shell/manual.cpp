#include "editor/shell/manual.h"

#include "editor/source/text.h"
#include "editor/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace diorama {
namespace {

constexpr int kPictureWidth = 860;
constexpr int kPageMargin = 28;

QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
}

void padTables(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(5);
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(theme::kDimText);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
}

} // namespace

Manual::Manual(const fs::path& folder, QWidget& owner)
    : QTextBrowser(&owner), folder_(QUrl::fromLocalFile(pathToQt(folder / ""))) {
    setWindowFlag(Qt::Window);
    setWindowTitle(tr("Manual (Backspace goes back)"));
    setObjectName("manualWindow");
    resize(kPictureWidth + 2 * kPageMargin + 30, 760);

    connect(this, &QTextBrowser::sourceChanged, this, &Manual::layOut);
}

void Manual::showPage(const QString& page) {
    setSource(folder_.resolved(page));
    show();
    raise();
    activateWindow();
}

QVariant Manual::loadResource(int type, const QUrl& name) {
    const QVariant content = QTextBrowser::loadResource(type, name);
    if (type == QTextDocument::ImageResource) {
        const QImage picture = QImage::fromData(content.toByteArray());
        return picture.width() > kPictureWidth
                   ? picture.scaledToWidth(kPictureWidth, Qt::SmoothTransformation)
                   : picture;
    }

    // Any other file is source code.
    return type == QTextDocument::HtmlResource ? "<pre>" + content.toString().toHtmlEscaped() + "</pre>"
                                               : content;
}

void Manual::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Backspace ? backward() : QTextBrowser::keyPressEvent(event);
}

void Manual::layOut(const QUrl& page) {
    document()->setDocumentMargin(kPageMargin);
    QTextCursor whole(document());
    whole.beginEditBlock();
    padTables(*document());

    QTextBlock wanted;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(22);
            format.setBottomMargin(8);
            QTextCursor(block).setBlockFormat(format);
            wanted = !wanted.isValid() && anchorOf(block.text()) == page.fragment() ? block : wanted;
        }
    }
    whole.endEditBlock();

    // Qt gives headings no anchors.
    if (wanted.isValid()) {
        document()->documentLayout()->documentSize();
        verticalScrollBar()->setValue(
            static_cast<int>(document()->documentLayout()->blockBoundingRect(wanted).top()));
    }
}

} // namespace diorama
