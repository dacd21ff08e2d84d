package io.mzmysql.replication.copy;

import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.mirror.Chronicle;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.MirroredTable.Role;
import io.mzmysql.replication.mirror.TableStatus;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that the account sees upstream, and which stored tables it may no longer read. */
public final class Listing {
  private final long request;
  private final Chronicle chronicle;
  private final List<MirroredTable> formerTables;
  private final Set<Long> denied = new HashSet<>();
  private final Map<TableName, @Nullable Predicate<String>> grants = new HashMap<>();
  private final Set<TableName> unreadable = new HashSet<>();
  private final List<MirroredTable> tablesBefore;
  private final Set<TableName> viewsBefore;
  private final Map<String, @Nullable DatabaseDefinition> databasesBefore = new HashMap<>();
  private final Map<String, DatabaseDefinition> databases = new HashMap<>();
  private final Map<TableName, Dictionary.Entry> entries = new HashMap<>();
  private final Set<TableName> regranted = new HashSet<>();

  /** Runs as the writer. */
  public Listing(Writer writer) {
    Draft draft = writer.draft();
    chronicle = writer.chronicle();
    formerTables = chronicle.past().storedTables();
    request = draft.listingRequests();
    tablesBefore = draft.tables(table -> true);
    viewsBefore = draft.viewNames();
    draft.databaseNames().forEach(name -> databasesBefore.put(name, draft.database(name)));
  }

  /** Of the draft it uses only the selection, so any thread may call it. */
  public void read(Connection connection, ServerFacts server, Draft draft) throws SQLException {
    Dictionary dictionary = new Dictionary(connection, server);
    for (DatabaseDefinition database : dictionary.databases()) {
      if (draft.selects(database.name())) {
        databases.put(database.name(), database);
        dictionary.tables(database.name()).stream()
            .filter(entry -> draft.selects(entry.name()))
            .forEach(entry -> entries.put(entry.name(), entry));
      }
    }
    for (MirroredTable table : tablesBefore) {
      boolean readable = !table.isStored() || isReadable(connection, table);
      if (!readable) {
        unreadable.add(table.name());
        denied.add(table.storeId());
      }
      if (table.isStored() && (!readable || hasOtherGrantedColumns(dictionary, table))) {
        regranted.add(table.name());
      }
    }
    for (MirroredTable table : formerTables) {
      if (!draft.selects(table.name()) || !isReadable(connection, table)) {
        denied.add(table.storeId());
      }
    }
  }

  private boolean isReadable(Connection connection, MirroredTable table) throws SQLException {
    TableName name = table.name();
    if (!grants.containsKey(name)) {
      grants.put(name, Access.readableColumns(connection, name.database(), name.table()));
    }
    Predicate<String> readable = grants.get(name);
    return readable != null
        && table.knownLayout().columns().stream().map(MirroredColumn::name).allMatch(readable);
  }

  private static boolean hasOtherGrantedColumns(Dictionary dictionary, MirroredTable table)
      throws SQLException {
    TableDefinition held = table.knownLayout().definition();
    TableDefinition now = held.isComplete() ? held : dictionary.table(table.name());
    return now == null || !now.grantedPositions().equals(held.grantedPositions());
  }

  /**
   * Runs as the writer, once the stream has passed the reading. Any name that this gets wrong
   * because of DDL in between is put right when its definition is read.
   */
  public void applyTo(Draft draft) {
    String reason = "the account's grants on it changed";
    databasesBefore.forEach(
        (name, before) -> {
          if (!databases.containsKey(name) && Objects.equals(before, draft.database(name))) {
            draft.removeDatabase(name);
          }
        });
    databases.values().stream()
        .filter(
            database ->
                Objects.equals(
                    databasesBefore.get(database.name()), draft.database(database.name())))
        .forEach(draft::put);
    for (TableName name : unreadable) {
      // DDL since the reading may have moved its rows to another store table.
      MirroredTable table = draft.table(name);
      if (table != null && table.isStored()) {
        denied.add(table.storeId());
      }
    }
    chronicle.deny(denied);
    regranted.forEach(name -> draft.reload(name, reason));
    for (MirroredTable table : tablesBefore) {
      boolean unlisted = table.role() != Role.PARENT && !entries.containsKey(table.name());
      if (table.equals(draft.table(table.name()))
          && (unlisted || table.status() == TableStatus.FAILED)) {
        draft.restart(
            table.withName(
                table.name(), requireNonNullElse(draft.roleOf(table.name()), Role.PARENT)),
            reason);
      }
    }
    viewsBefore.stream()
        .filter(name -> draft.view(name) != null)
        .forEach(name -> draft.rediscover(name, reason));
    for (Dictionary.Entry entry : entries.values()) {
      if (draft.table(entry.name()) == null && draft.view(entry.name()) == null) {
        draft.put(MirroredTable.named(entry.name(), entry.view() ? Role.VIEW : Role.TABLE));
      }
    }
    if (request == draft.listingRequests()) {
      draft.markListed();
    }
  }
}
