package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.error.SelfWrapper;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.ResultColumn.Origin;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Timestamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns of a result, as Connector/J describes and finds them. */
public final class ResultShape implements ResultSetMetaData, SelfWrapper {
  private final List<ResultColumn> columns;
  private final MySqlType[] types;
  private final TypedObjects.@Nullable Getter[] getters;
  private final TypeMapping mapping;
  private final NumberReader numbers;
  private final Map<String, Integer> found = new HashMap<>();

  /** {@code prepared}: whether the rows are those of a prepared statement. */
  public ResultShape(List<ResultColumn> columns, TypeMapping mapping, boolean prepared) {
    this.columns = columns;
    this.mapping = mapping;
    numbers = new NumberReader(mapping);
    types = new MySqlType[columns.size()];
    getters = new TypedObjects.Getter[types.length];
    for (int i = 0; i < types.length; i++) {
      MySqlType type = columns.get(i).type();
      // The binary protocol of server-side statements does not round.
      types[i] =
          prepared && mapping.serverPrepared() && type.isFloatingPoint() ? MySqlType.DOUBLE : type;
    }
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  TypeMapping mapping() {
    return mapping;
  }

  NumberReader numbers() {
    return numbers;
  }

  /** The position, from 0, of a column that a getter names by its number. */
  int position(int column) throws SQLException {
    if (column < 1 || column > types.length) {
      throw JdbcErrors.illegal(outOfRange(column));
    }
    return column - 1;
  }

  /** The type by which a column's values are read. The number must be in range. */
  MySqlType type(int column) {
    return types[column - 1];
  }

  /** How {@code getObject} reads a column. */
  TypedObjects.Getter getter(int column) throws SQLException {
    TypedObjects.Getter getter = getters[column - 1];
    if (getter == null) {
      getter = TypedObjects.getter(objectClass(column));
      getters[column - 1] = getter;
    }
    return getter;
  }

  private Class<?> objectClass(int column) throws SQLException {
    MySqlType type = type(column);
    if (type.kind() == Kind.BIT && type.length() > 1) {
      return byte[].class;
    }
    if (type.kind() == Kind.NULL) {
      return String.class;
    }
    return type.kind() == Kind.DATETIME && mapping.dateTimeIsTimestamp()
        ? Timestamp.class
        : jdbcType(column).javaClass();
  }

  int find(String label) throws SQLException {
    Integer number = found.get(label);
    if (number == null) {
      number = search(label);
      found.put(label, number);
    }
    return number;
  }

  private int search(String label) throws SQLException {
    List<Predicate<ResultColumn>> ways =
        List.of(
            column -> column.label().equalsIgnoreCase(label),
            column ->
                mapping.findByName() && origin(column, Origin::column).equalsIgnoreCase(label),
            column ->
                (origin(column, Origin::alias) + "." + column.label()).equalsIgnoreCase(label));
    for (Predicate<ResultColumn> way : ways) {
      for (int i = 0; i < types.length; i++) {
        if (way.test(columns.get(i))) {
          return i + 1;
        }
      }
    }
    throw new SQLSyntaxErrorException("Column '%s' not found.".formatted(label), "42S22");
  }

  private static String origin(ResultColumn column, Function<Origin, String> part) {
    Origin origin = column.origin();
    return origin == null ? "" : part.apply(origin);
  }

  private ResultColumn at(int column) throws SQLException {
    if (column < 1 || column > types.length) {
      throw new SQLException(outOfRange(column), "S1002");
    }
    return columns.get(column - 1);
  }

  private String outOfRange(int column) {
    return "Column index %d is out of range: the result has %d.".formatted(column, types.length);
  }

  private JdbcType jdbcType(int column) throws SQLException {
    MySqlType type = at(column).type();
    boolean asText =
        (mapping.blobsAreStrings() && (type.kind() == Kind.BLOB || type.kind() == Kind.BINARY))
            || (mapping.functionsGiveStrings()
                && at(column).origin() == null
                && (type.kind() == Kind.BLOB || type.kind() == Kind.VARBINARY));
    JdbcType plain = JdbcType.of(type, mapping);
    return asText ? plain.asText() : plain;
  }

  /** Connector/J's length of a field: digits, characters, bits or bytes. */
  static int width(MySqlType type) {
    return switch (type.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case MEDIUMINT -> type.unsigned() ? 8 : 7;
      case INT -> 10;
      case BIGINT -> type.unsigned() ? 20 : 19;
      case TEXT -> type.precision() / type.characterSet().maxBytes();
      default -> type.precision();
    };
  }

  @Override
  public int getColumnCount() {
    return types.length;
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return at(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    Origin origin = at(column).origin();
    return origin == null || mapping.oldAliases() ? getColumnLabel(column) : origin.column();
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return origin(at(column), mapping.oldAliases() ? Origin::alias : Origin::table);
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return origin(at(column), Origin::database);
  }

  @Override
  public String getSchemaName(int column) {
    return "";
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return jdbcType(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return jdbcType(column).name();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return jdbcType(column).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    MySqlType type = at(column).type();
    return getColumnTypeName(column).equals("BIT") ? type.precision() : width(type);
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return getPrecision(column);
  }

  @Override
  public int getScale(int column) throws SQLException {
    MySqlType type = at(column).type();
    return type.isNumeric() && type.scale() < MySqlType.FLOATING ? type.scale() : 0;
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return at(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    Origin origin = at(column).origin();
    return origin != null && origin.autoIncrement();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    MySqlType type = at(column).type();
    return jdbcType(column).javaClass() != Boolean.class && type.isNumeric() && !type.unsigned();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    MySqlType type = at(column).type();
    if (TextReader.isString(type)) {
      return !type.collation().name().endsWith("_ci");
    }
    return type.kind() == Kind.DECIMAL
        || type.kind() == Kind.NULL
        || getColumnTypeName(column).equals("BOOLEAN");
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  @Override
  public boolean isReadOnly(int column) {
    return true;
  }

  @Override
  public boolean isWritable(int column) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }
}
