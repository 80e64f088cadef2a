#include "editor/shell/manual.h"

#include "editor/model/text.h"
#include "editor/widgets/theme.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBlock>
#include <QTextTable>

namespace diorama {
namespace {

constexpr int kPictureWidth = 860;
constexpr int kPageMargin = 28;

/// Qt gives headings no anchors for links to lead to.
void addAnchor(const QTextBlock& heading) {
    QTextCharFormat anchor;
    anchor.setAnchor(true);
    anchor.setAnchorNames(
        {heading.text().toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-')});

    QTextCursor cursor(heading);
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(anchor);
}

void spaceParagraph(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (cursor.currentTable() != nullptr) {
        format.setTopMargin(0);
        format.setBottomMargin(0);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setLeftMargin(kPageMargin);
    } else if (!format.nonBreakableLines()) {
        format.setTopMargin(format.headingLevel() > 0 ? 22 : 10);
        format.setBottomMargin(block.textList() != nullptr ? 0 : 10);
    }
    cursor.setBlockFormat(format);
}

/// No wider than the page, with as many pixels as the screen can show.
QImage fittedPicture(const QImage& picture, double pixelRatio) {
    if (picture.width() <= kPictureWidth) {
        return picture;
    }

    QImage fitted = picture.scaledToWidth(std::min(picture.width(), qRound(kPictureWidth * pixelRatio)),
                                          Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(static_cast<double>(fitted.width()) / kPictureWidth);
    return fitted;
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
    resize(QSize(kPictureWidth + 2 * kPageMargin + 30, 760).boundedTo(screen()->availableSize() * 0.9));

    connect(this, &QTextBrowser::sourceChanged, this, &Manual::layOut);
}

void Manual::showPage(const QString& page) {
    show();
    raise();
    activateWindow();
    setSource(folder_.resolved(page));
}

QVariant Manual::loadResource(int type, const QUrl& name) {
    const QVariant content = QTextBrowser::loadResource(type, name);
    if (type == QTextDocument::ImageResource) {
        return fittedPicture(QImage::fromData(content.toByteArray()), devicePixelRatio());
    }

    // Any other file is source code.
    return type == QTextDocument::HtmlResource ? "<pre>" + content.toString().toHtmlEscaped() + "</pre>"
                                               : content;
}

void Manual::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Backspace) {
        backward();
    } else {
        QTextBrowser::keyPressEvent(event);
    }
}

void Manual::layOut(const QUrl& page) {
    document()->setDocumentMargin(kPageMargin);
    QTextCursor whole(document());
    whole.beginEditBlock();
    padTables(*document());

    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        spaceParagraph(block);
        if (block.blockFormat().headingLevel() > 0) {
            addAnchor(block);
        }
    }

    whole.endEditBlock();
    scrollToAnchor(page.fragment());
}

} // namespace diorama
