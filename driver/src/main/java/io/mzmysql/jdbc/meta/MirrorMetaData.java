package io.mzmysql.jdbc.meta;

import static java.util.Objects.requireNonNull;

import io.mzmysql.jdbc.meta.JdbcLayouts.Reference;
import io.mzmysql.jdbc.result.ListRows;
import io.mzmysql.jdbc.result.MirrorResultSet;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Connector/J's DatabaseMetaData, for what is mirrored. A database is a catalog with no schemas.
 */
public final class MirrorMetaData extends ServerMetaData implements AbsentObjects {
  private static final List<String> TABLE_TYPES =
      List.of("LOCAL TEMPORARY", "SYSTEM TABLE", "SYSTEM VIEW", "TABLE", "VIEW");

  private final NameFilters names;
  private final JdbcLayouts layouts;

  public MirrorMetaData(Connection connection, Session session) {
    super(connection, session);
    names = new NameFilters(session);
    layouts =
        new JdbcLayouts(session.mapping(), session.context().settings().dialect().isMariaDb());
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return result(
        new Layout<DatabaseDefinition>().text("TABLE_CAT", DatabaseDefinition::name),
        relations().databases());
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return result(new Layout<String>().text("TABLE_TYPE", type -> type), TABLE_TYPES.stream());
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return result(TypeInfo.layout(isBefore84()), TypeInfo.all(session.mapping()));
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    List<String> wanted = types == null || types.length == 0 ? TABLE_TYPES : Arrays.asList(types);
    return result(
        layouts.tables(),
        relations()
            .matching(names.tables(catalog, table))
            .filter(
                relation ->
                    wanted.stream().anyMatch(JdbcLayouts.tableType(relation)::equalsIgnoreCase))
            .sorted(Comparator.comparing(JdbcLayouts::tableType)));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    Predicate<String> like = NameFilters.like(column, Layout.TEXT);
    return result(
        layouts.columns(),
        columns(names.tables(catalog, table)).filter(facts -> like.test(facts.column().name())));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return result(
        layouts.specialColumns(bestRowSession),
        columns(names.table(catalog, table)).filter(facts -> facts.key().equals("PRI")));
  }

  @Override
  public ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(
        layouts.specialColumns(null),
        columns(names.table(catalog, table))
            .filter(facts -> facts.column().has(Attribute.ON_UPDATE_NOW)));
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(
        layouts.primaryKeys(),
        indexParts(names.table(catalog, table))
            .filter(part -> part.index().kind() == IndexDefinition.Kind.PRIMARY)
            .sorted(
                Comparator.comparing((IndexPartFacts part) -> part.relation().name())
                    .thenComparing(part -> folded(requireNonNull(part.column())))));
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return result(
        layouts.indexes(),
        indexParts(names.table(catalog, table))
            .filter(part -> !unique || part.index().unique())
            .sorted(
                Comparator.comparing((IndexPartFacts part) -> !part.index().unique())
                    .thenComparing(part -> folded(part.index().name()))));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(
        layouts.references(),
        references(relations(), names.table(catalog, table))
            .sorted(
                Comparator.comparing((Reference r) -> r.key().parent())
                    .thenComparing(r -> r.column().position())));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return referencesTo(names.table(catalog, table), child -> true);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String childCatalog,
      @Nullable String childSchema,
      @Nullable String childTable)
      throws SQLException {
    return referencesTo(
        names.table(parentCatalog, parentTable), names.table(childCatalog, childTable));
  }

  /** Connector/J repeats each row for every unique key of the parent. */
  private ResultSet referencesTo(Predicate<TableName> parent, Predicate<TableName> child)
      throws SQLException {
    Relations relations = relations();
    return result(
        layouts.references(),
        references(relations, child.and(name -> relations.refersTo(name, parent)))
            .filter(reference -> parent.test(reference.key().parent()))
            .flatMap(reference -> forEachParentKey(reference, relations))
            .sorted(
                Comparator.comparing(Reference::child).thenComparing(r -> r.column().position())));
  }

  private static Stream<Reference> forEachParentKey(Reference reference, Relations relations) {
    List<Reference> repeated =
        relations.parentIndexes(reference.key()).stream()
            .filter(IndexDefinition::unique)
            .map(key -> new Reference(reference.column(), key.name()))
            .toList();
    return repeated.isEmpty()
        ? Stream.of(new Reference(reference.column(), null))
        : repeated.stream();
  }

  private static Stream<Reference> references(Relations relations, Predicate<TableName> child) {
    return relations
        .matching(child)
        .flatMap(relations::constraints)
        .filter(constraint -> constraint.foreignKey() != null)
        .flatMap(ConstraintFacts::keyColumns)
        .map(column -> new Reference(column, column.constraint().parentKey()));
  }

  private Stream<ColumnFacts> columns(Predicate<TableName> tables) throws SQLException {
    return relations().matching(tables).flatMap(Relation::columnFacts);
  }

  private Stream<IndexPartFacts> indexParts(Predicate<TableName> tables) throws SQLException {
    return relations().matching(tables).flatMap(Relation::indexParts);
  }

  private static String folded(String name) {
    return NameCase.INSENSITIVE.fold(name);
  }

  private Relations relations() throws SQLException {
    if (getConnection().isClosed()) {
      throw new SQLNonTransientConnectionException(
          "No operations allowed after connection closed.", "08003");
    }
    return Relations.of(session, new Request(List.of()));
  }

  @Override
  public ResultSet none(String labels) throws SQLException {
    return result(new Layout<String>().nulls(labels), Stream.empty());
  }

  private <R> ResultSet result(Layout<R> layout, Stream<R> subjects) throws SQLException {
    return MirrorResultSet.standalone(
        new ListRows(layout.columns(), layout.rows(subjects, session.context())),
        session.mapping());
  }
}
