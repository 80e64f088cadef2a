#include "editor/panels/inspector/causes.h"

#include "assets/asset_cache.h"
#include "editor/model/text.h"
#include "editor/widgets/text_editor.h"
#include <QMenu>
#include <QUrl>

namespace diorama {

namespace {

constexpr std::size_t kMostReasons = 4;
constexpr std::size_t kMostChangesShown = 15;

/// Plain text in which one part after another becomes a link.
class LinkedText {
public:
    explicit LinkedText(const std::string& text) : rest_(toQt(text)) {}

    void link(const std::string& words, const QString& target) {
        if (const qsizetype start = rest_.indexOf(toQt(words)); start >= 0 && !words.empty()) {
            done_ += rest_.left(start).toHtmlEscaped() + "<a href=\"" + QUrl::toPercentEncoding(target) +
                     "\">" + toQt(words).toHtmlEscaped() + "</a>";
            rest_.remove(0, start + toQt(words).size());
        }
    }

    QString html() const { return done_ + rest_.toHtmlEscaped(); }

private:
    QString done_;
    QString rest_;
};

/// A message has its file as it is displayed, and a script has its project path.
QString fileOf(const Cause& cause, const World& world) {
    return pathToQt(cause.kind == Doer::Kind::Script ? world.assets().root() / cause.file
                                                     : fs::path(cause.file));
}

void showHistory(QWidget& widget, EntitySource& source, const Path& path, QPoint place) {
    auto* menu = new QMenu(&widget);
    menu->setObjectName("fieldHistory");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(QObject::tr("&Pause When It Next Changes"), &source,
                    [&source, path] { Q_EMIT source.pauseWanted(source.current(), path); });
    menu->addSeparator();

    const std::vector<FieldChange> changes =
        source.inquiry()->changesOf(source.current(), path, kMostChangesShown);
    for (const FieldChange& change : changes) {
        const QString text =
            QObject::tr("%1, set %2").arg(toQt(shortText(change.value)).left(60), toQt(change.text()));
        menu->addAction(text.simplified().replace('&', "&&"), &source,
                        [&source, frame = change.frame] { Q_EMIT source.frameWanted(frame); });
    }
    if (changes.empty()) {
        menu->addAction(QObject::tr("It has not changed so far"))->setEnabled(false);
    }
    menu->popup(widget.mapToGlobal(place));
}

} // namespace

QString reasonsText(const EntitySource& source, Entity entity, const Path& path,
                    const std::vector<Obstacle>& obstacles) {
    const World& world = source.world();
    const std::optional<Inquiry> past = source.inquiry();

    QStringList reasons;
    for (const Obstacle& obstacle : obstacles | std::views::take(kMostReasons)) {
        LinkedText reason(past ? past->textOf(obstacle, world, path) : obstacle.text(world));
        if (obstacle.cause != entity) {
            reason.link("'" + world.label(obstacle.cause) + "'", toQt(world.id(obstacle.cause)));
        }

        // No id begins with a slash.
        if (const std::optional<FieldChange> origin =
                past ? past->originOf(obstacle, world, path) : std::nullopt) {
            const Cause& cause = *origin->cause;
            reason.link(fmt::format("frame {}", origin->frame), QString("/frame/%1").arg(origin->frame));
            if (obstacle.error.empty()) {
                reason.link(cause.place(), QString("/line/%1/%2").arg(cause.line).arg(fileOf(cause, world)));
                reason.link("'" + cause.entityLabel + "'", toQt(cause.entityId));
            }
        }
        reasons << reason.html();
    }
    return reasons.join(QObject::tr(", and "));
}

void followCauseLinks(QLabel& label, EntitySource& source) {
    label.setTextFormat(Qt::RichText);
    label.setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    QObject::connect(&label, &QLabel::linkActivated, &label, [&label, &source](const QString& link) {
        const QString target = QUrl::fromPercentEncoding(link.toUtf8());
        if (target.startsWith("/frame/")) {
            Q_EMIT source.frameWanted(target.section('/', 2).toUInt());
        } else if (target.startsWith("/line/")) {
            openInTextEditor(label, target.section('/', 3), target.section('/', 2, 2).toInt());
        } else {
            source.select({target.toStdString()});
        }
    });
}

void offerHistory(QWidget& widget, EntitySource& source, const Path& path) {
    if (source.inquiry()) {
        widget.setContextMenuPolicy(Qt::CustomContextMenu);
        QObject::connect(
            &widget, &QWidget::customContextMenuRequested, &widget,
            [&widget, &source, path](QPoint place) { showHistory(widget, source, path, place); });
    }
}

} // namespace diorama
