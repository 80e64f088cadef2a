#include "editor/panels/timeline/timeline_panel.h"

#include "editor/widgets/theme.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QHideEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>

namespace diorama {

namespace {

QToolButton* barButton(const char* name, const QString& icon, const QString& tip, bool isCheckable = false) {
    QToolButton* button = theme::iconButton(icon, tip);
    button->setObjectName(QString("timeline.") + name);
    button->setCheckable(isCheckable);
    return button;
}

} // namespace

TimelinePanel::TimelinePanel(CurrentSource& source)
    : source_(source), view_(new TimelineView(source)), bar_(new QWidget),
      play_(barButton("play", "play", tr("Preview the timeline"), true)),
      stop_(barButton("stop", "stop", tr("Show the scene as it is saved"))),
      record_(barButton("record", "record", tr("Record: your edits become keys at the playhead"), true)),
      curves_(barButton("curves", "curves", tr("Show the track's curves"), true)),
      status_(theme::label({}, "dim")), value_(new QLineEdit), ease_(new QComboBox) {
    setWindowTitle(tr("Timeline"));
    bar_->setLayout(makeBar());

    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(view_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar_);
    column->addWidget(scroll, 1);

    connect(&ticker_, &QTimer::timeout, this, &TimelinePanel::tick);
    connect(play_, &QToolButton::toggled, this, [this](bool plays) {
        ticker_.stop();
        if (plays) {
            if (time_ >= source_->world().get<Timeline>(owner())->duration()) {
                time_ = 0;
            }
            clock_.start();
            ticker_.start(16);
        }
    });
    connect(stop_, &QToolButton::clicked, this, &TimelinePanel::leave);
    connect(record_, &QToolButton::toggled, this, &TimelinePanel::setRecording);
    connect(curves_, &QToolButton::toggled, view_, &TimelineView::setShowsCurves);
    connectKeyControls();

    connect(&source, &CurrentSource::selectionChanged, this, &TimelinePanel::followSelection);
    connect(&source, &CurrentSource::edited, this, &TimelinePanel::followEdits);
    connect(&source, &CurrentSource::changed, this, &TimelinePanel::refresh);
    connect(&source, &CurrentSource::reset, this, [this] {
        leave();
        followSelection();
    });
}

TimelinePanel::~TimelinePanel() {
    if (recorded_) {
        recorded_->setRewriter({});
    }
}

QLayout* TimelinePanel::makeBar() {
    QToolButton* track = barButton("track", "add", tr("Add a track for the selected entity"));
    auto* fields = new QMenu(this);
    theme::attachMenu(*track, *fields);
    connect(fields, &QMenu::aboutToShow, this, [this, fields] { fillTrackMenu(*fields); });

    QToolButton* key =
        barButton("key", "key", tr("Add a key or an event at the playhead, as a double click does"));
    connect(key, &QToolButton::clicked, this, [this] { addKey(view_->row(), time_); });

    status_->setObjectName("timeline.status");
    status_->setWordWrap(false);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    value_->setObjectName("timeline.value");
    value_->setAccessibleName(tr("The key's value"));
    value_->setFixedWidth(190);
    ease_->setObjectName("timeline.ease");
    ease_->setAccessibleName(tr("The key's ease"));
    ease_->setToolTip(tr("How the value eases from this key to the next"));
    for (const char* name : kEaseNames) {
        ease_->addItem(name);
    }

    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 3, 6, 3);
    row->setSpacing(4);
    for (QToolButton* button : {play_, stop_, record_, track, key, curves_}) {
        row->addWidget(button);
    }
    row->addWidget(status_, 1);
    row->addWidget(value_);
    row->addWidget(ease_);
    return row;
}

void TimelinePanel::connectKeyControls() {
    connect(view_, &TimelineView::scrubbed, this, &TimelinePanel::scrub);
    connect(view_, &TimelineView::selectionChanged, this, &TimelinePanel::refresh);
    connect(view_, &TimelineView::keyWanted, this, &TimelinePanel::addKey);
    connect(view_, &TimelineView::deletionWanted, this, &TimelinePanel::deleteSelection);
    connect(ease_, &QComboBox::textActivated, this,
            [this](const QString& name) { changeKey("ease", name.toStdString()); });

    connect(value_, &QLineEdit::editingFinished, this, [this] {
        if (!value_->isModified() || !view_->selected()) {
            return;
        }

        // What is no JSON is text, such as a colour's #rrggbb.
        value_->setModified(false);
        const std::string text = value_->text().toStdString();
        Diagnostics problems;
        const bool isEvent = view_->selected()->row == KeySheet(*source_, id_).eventRow();
        changeKey(isEvent ? "name" : "value",
                  isEvent ? text : readJson(SourceMap("", text), problems).value_or(text));
    });
}

Entity TimelinePanel::owner() const {
    const Entity entity = source_->world().find(id_);
    return source_->world().get<Timeline>(entity) != nullptr ? entity : Entity();
}

void TimelinePanel::showEvent(QShowEvent* /*event*/) {
    followSelection();
}

void TimelinePanel::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        leave();
    }
}

void TimelinePanel::followSelection() {
    const World& world = source_->world();
    Entity chosen = world.find(source_->current());

    // An instance stands for the timeline that it was made of.
    if (const Entity top = chosen ? world.firstChild(chosen) : Entity();
        world.get<Timeline>(chosen) == nullptr && top && instanceIdOf(world.id(top)) == source_->current()) {
        chosen = top;
    }
    if (world.id(chosen) != id_ && world.get<Timeline>(chosen) != nullptr) {
        leave();
        id_ = world.id(chosen);
        time_ = 0;
    }
    refresh();
}

void TimelinePanel::followEdits(const Edits& edits) {
    const auto changesKeys = [&](const Edit& edit) {
        return subjectOf(edit) == id_ && pathOf(edit).size() > 1 && pathOf(edit)[1] == "timeline";
    };
    if (!owner()) {
        leave();
        followSelection();
    } else if (posing_.isShown() && (std::ranges::any_of(edits, changesKeys) ||
                                     (recorded_ && QApplication::mouseButtons() == Qt::NoButton))) {
        // Later, since the source is still in the middle of its change.
        QTimer::singleShot(0, this, [this] {
            if (posing_.isShown()) {
                scrub(time_);
            }
        });
    } else if (posing_.isShown() && !recorded_) {
        // The pose would hide what the user is doing.
        QTimer::singleShot(0, this, &TimelinePanel::leave);
    }
}

void TimelinePanel::refresh() {
    if (!isVisible()) {
        return;
    }

    const bool isPlaying = source_->isPlaying();
    view_->setTimeline(owner() ? id_ : std::string());
    const float time = owner() && isPlaying ? source_->world().get<Timeline>(owner())->time : time_;
    view_->setTime(time);
    bar_->setEnabled(owner() && !isPlaying);
    stop_->setEnabled(posing_.isShown());

    const QString state = recorded_ ? tr("Recording %1 at %2 s") : tr("%1 at %2 s");
    status_->setText(owner() ? state.arg(toQt(source_->world().label(owner())), QString::number(time, 'f', 2))
                             : QString());

    const Value key =
        owner() && view_->selected() ? KeySheet(*source_, id_).keyAt(*view_->selected()) : Value();
    const bool isEvent =
        !key.isNull() && view_->selected()->row == source_->world().get<Timeline>(owner())->tracks.size();
    value_->setEnabled(!key.isNull());
    ease_->setEnabled(!key.isNull() && !isEvent);
    ease_->setCurrentIndex(std::max(ease_->findText(toQt(key["ease"].text())), 0));
    if (!value_->isModified() || key.isNull()) {
        std::string text(key["name"].text());
        if (!key.isNull() && !isEvent) {
            appendJson(text, key["value"]);
        }
        value_->setText(toQt(text));
    }
}

void TimelinePanel::scrub(float seconds) {
    if (owner() && !source_->isPlaying()) {
        time_ = seconds;
        posing_.show(*source_, owner(), time_);
        refresh();
        if (recorded_) {
            Q_EMIT recorded_->refreshed();
        }
    }
}

void TimelinePanel::tick() {
    const Timeline& timeline = *source_->world().get<Timeline>(owner());
    const float time = time_ + static_cast<float>(clock_.restart()) / 1000 * std::abs(timeline.speed);
    const bool loops = timeline.loop && timeline.duration() > 0;

    play_->setChecked(loops || time < timeline.duration());
    scrub(loops ? std::fmod(time, timeline.duration()) : std::min(time, timeline.duration()));
}

void TimelinePanel::setRecording(bool records) {
    if (const QPointer<EntitySource> old = std::exchange(recorded_, records ? &*source_ : nullptr)) {
        old->setRewriter({});
        Q_EMIT old->refreshed();
    }
    if (records) {
        recorded_->setRewriter([this](Change& change) { recordAsKeys(*source_, id_, time_, change); });
        scrub(time_);
    }
    refresh();
}

void TimelinePanel::leave() {
    play_->setChecked(false);
    record_->setChecked(false);
    posing_.end();
    refresh();
}

void TimelinePanel::fillTrackMenu(QMenu& menu) {
    menu.clear();
    const World& world = source_->world();
    const std::string target = source_->selection().empty() ? id_ : source_->current();

    const auto offer = [&](QMenu& within, const std::string& field) {
        QAction* action =
            within.addAction(toQt(field.substr(field.find('.') + 1)), this, [this, target, field] {
                KeySheet sheet(*source_, id_);
                const Path path = pathOfTrack(field);
                const Value flag = path.back() == kEnabledKey || path.size() == 1 ? Value(true) : Value();
                const Value value = source_->valueAt(target, path).value;
                const KeyPlace place =
                    sheet.setKey(sheet.addTrack(target, field), time_, value.isNull() ? flag : value);
                source_->submit({tr("Add a Track"), sheet.edits()});
                view_->select(place);
            });
        action->setEnabled(!KeySheet(*source_, id_).rowOf(target, field));
    };

    offer(menu, "active");
    for (const ComponentType& type : world.schema().components) {
        if (type.derived || type.isList() || type.name == "timeline" ||
            world.data(world.find(target), type.id) == nullptr) {
            continue;
        }

        QMenu* fields = menu.addMenu(toQt(type.name));
        if (type.switchable) {
            offer(*fields, type.name + ".enabled");
        }
        for (const Field& field : type.fields) {
            if (field.type <= FieldType::Entity) {
                offer(*fields, type.name + "." + field.name);
            }
        }
    }
}

void TimelinePanel::addKey(std::size_t row, float seconds) {
    KeySheet sheet(*source_, id_);
    const KeyPlace place = sheet.setKey(
        row, seconds,
        row == sheet.eventRow() ? Value("event") : trackValueAt(source_->world(), owner(), row, seconds));
    source_->submit({row == sheet.eventRow() ? tr("Add an Event") : tr("Add a Key"), sheet.edits()});
    view_->select(place);
}

void TimelinePanel::changeKey(const char* member, const Value& value) {
    KeySheet sheet(*source_, id_);
    const KeyPlace place = *view_->selected();
    const World& world = source_->world();

    if (std::string_view(member) == "value") {
        TimelineTrack tried = world.get<Timeline>(owner())->tracks.at(place.row);
        tried.keys = {{static_cast<float>(sheet.keyAt(place)["time"].number()), value}};
        if (const Result<BoundTrack> bound = BoundTrack::bind(world, owner(), tried); !bound) {
            Q_EMIT source_.notice(tr("The key cannot take that value: %1.").arg(toQt(bound.error())));
            refresh();
            return;
        }
    }

    sheet.replace(place, sheet.keyAt(place).with(member, value));
    source_->submit({tr("Change a Key"), sheet.edits()});
}

void TimelinePanel::deleteSelection() {
    if (!owner()) {
        return;
    }

    KeySheet sheet(*source_, id_);
    const std::optional<KeyPlace> key = view_->selected();
    if (key) {
        sheet.replace(*key, {});
    } else if (view_->row() < sheet.eventRow()) {
        sheet.removeTrack(view_->row());
    }
    source_->submit({key ? tr("Delete a Key") : tr("Delete a Track"), sheet.edits()});
}

} // namespace diorama
