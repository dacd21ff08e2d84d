package io.mzmysql.replication.apply;

import io.mzmysql.replication.binlog.RowsEvent;
import io.mzmysql.replication.mirror.CascadeGraph;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.ServerFacts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parents whose definitions the account cannot see. Any table may be a parent of theirs in
 * turn, so a change that can cascade at all may pass through them into the mirror.
 */
final class UnseenParents {
  private final Draft draft;
  private final Lookups lookups;
  private final long serverId;
  private @Nullable CascadeGraph graph;
  private long listingRequests;
  private List<TableName> parents = List.of();
  private List<TableName> reachedByUpdates = List.of();

  UnseenParents(Draft draft, Lookups lookups, ServerFacts server) {
    this.draft = draft;
    this.lookups = lookups;
    // MariaDB's table maps do not tell of parents.
    serverId = server.isMariaDb() ? -1 : Long.parseLong(server.variable("server_id"));
  }

  static String reason(TableName parent) {
    return "a cascade may have passed through %s, which the account cannot see. Grant it SELECT on that table"
        .formatted(parent);
  }

  /**
   * Those that an event with hidden cascades may have changed in a way that their children follow.
   */
  List<TableName> reachedBy(RowsEvent event) {
    if (event.table().usedNoParent(serverId)) {
      return List.of();
    }
    refresh();
    return event.kind() == RowsEvent.Kind.DELETE ? parents : reachedByUpdates;
  }

  List<TableName> all() {
    refresh();
    return parents;
  }

  /** A foreign key refers to indexed columns, so an update of others cascades nowhere. */
  static boolean mayCascade(TableLayout layout, Change change) {
    return !change.hasAfter
        || !layout.definition().isComplete()
        || layout.definition().indexes().stream()
            .flatMap(index -> index.parts().stream())
            .filter(part -> !part.functional())
            .anyMatch(part -> mayDiffer(layout.column(part.text()), change));
  }

  private static boolean mayDiffer(@Nullable MirroredColumn column, Change change) {
    return column == null || change.mayChange(column.position());
  }

  private void refresh() {
    CascadeGraph now = draft.graph();
    if (now != graph || listingRequests != draft.listingRequests()) {
      parents = now.allParents().filter(this::isUnseen).toList();
      reachedByUpdates =
          parents.stream()
              .filter(name -> now.linksFrom(name).stream().anyMatch(link -> link.actsOn(false)))
              .toList();
      graph = now;
      listingRequests = draft.listingRequests();
    }
  }

  /**
   * A parent that the account could read, and has no definition, does not exist or is being read.
   */
  private boolean isUnseen(TableName name) {
    MirroredTable table = draft.table(name);
    return (table == null || table.layout() == null) && !lookups.readsWhole(name);
  }
}
