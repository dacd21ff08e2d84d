package io.mzmysql.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What readers see: whole transactions up to a version, and the user's state at that point. */
final class Published<S> {
  private final Layout layout;
  private final long version;
  private final S state;

  /** Made by the first reader, since most versions never have one. */
  private volatile @Nullable Map<Long, TableView> tables;

  Published(Layout layout, long version, S state) {
    this.layout = layout;
    this.version = version;
    this.state = state;
  }

  Layout layout() {
    return layout;
  }

  long version() {
    return version;
  }

  S state() {
    return state;
  }

  /** How many entries of a table's log are visible. */
  int visibleEntries(TableState table) {
    return table.log().countBelow(version + 1, 0);
  }

  TableView table(long id) {
    Map<Long, TableView> known = tables;
    if (known == null) {
      known = new ConcurrentHashMap<>();
      tables = known;
    }
    TableView view = known.get(id);
    if (view == null) {
      TableState table = layout.table(id);
      view = new TableView(table, visibleEntries(table), true, layout.horizon());
      known.put(id, view);
    }
    return view;
  }
}
