package io.mzmysql.replication.copy;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.Access;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What MySQL says of one waiting name: a table, a view, an error, or nothing if it is gone.
 *
 * @param asked the catalog's entry when the question was put
 */
public record Description(
    MirroredTable asked,
    @Nullable TableDefinition table,
    @Nullable ViewDefinition view,
    @Nullable SQLException error,
    Predicate<String> readable,
    Dictionary.Size size) {
  private static final Dictionary.Size NO_SIZE = new Dictionary.Size(0, 0);

  public static Description read(MirroredTable asked, Connection connection, ServerFacts server)
      throws SQLException {
    TableName name = asked.name();
    Dictionary dictionary = new Dictionary(connection, server);
    try {
      TableDefinition table = dictionary.table(name);
      if (table == null) {
        return new Description(asked, null, dictionary.view(name), null, column -> false, NO_SIZE);
      }
      Predicate<String> readable =
          Access.readableColumns(connection, name.database(), name.table());
      return new Description(
          asked,
          table,
          null,
          null,
          readable == null ? column -> false : readable,
          dictionary.size(name));
    } catch (SQLException e) {
      if (CopyErrors.mayPass(e)) {
        throw e;
      }
      return new Description(asked, null, null, e, column -> false, NO_SIZE);
    }
  }

  /** Whether DDL on another name can change this: it may be a parent, or what a view reads. */
  boolean dependsOn(TableName other) {
    return (view != null && view.mayRead(other))
        || (table != null
            && table.foreignKeys().stream().anyMatch(key -> key.parent().equals(other)));
  }

  /**
   * The entry of a table under this definition, laid out to be copied; or failed, if it cannot be.
   */
  public MirroredTable laidOut(MirroredTable entry, Layouts layouts) {
    TableDefinition now = Objects.requireNonNull(table);
    MirroredTable fresh = layouts.fresh(entry, now, size.bytes());
    Optional<String> doubt =
        Exclusions.possibleRename(entry, now).or(() -> Exclusions.possibleSwap(entry, fresh));
    if (doubt.isPresent()) {
      return entry.failed(doubt.get());
    }
    return layouts
        .refusal(fresh)
        .or(() -> missingGrant(fresh))
        .map(refusal -> layouts.refused(fresh, refusal))
        .orElse(fresh);
  }

  /** The remedy, if the account may not read all that the table would store. */
  private Optional<String> missingGrant(MirroredTable laidOut) {
    return laidOut.knownLayout().columns().stream()
        .map(MirroredColumn::name)
        .filter(readable.negate())
        .findFirst()
        .map(
            column ->
                "the account may not read its column %s. Run GRANT SELECT ON %s for the account, or leave the column out with excludeColumns."
                    .formatted(Quote.name(column), laidOut.name().sql()));
  }
}
