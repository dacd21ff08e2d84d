package io.mzmysql.replication.schema;

import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.text.FixedBinary;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or view.
 *
 * @param id stays the same when the column is renamed, moved or given another type
 * @param srid the spatial reference system that a geometry column is limited to
 */
public record ColumnDefinition(
    int id,
    String name,
    MySqlType type,
    ColumnDefault defaultValue,
    Set<Attribute> attributes,
    @Nullable Generation generation,
    @Nullable Long srid,
    String comment) {

  /** What a column may be declared to be. */
  public enum Attribute {
    NOT_NULL,
    AUTO_INCREMENT,
    ON_UPDATE_NOW,
    INVISIBLE,
    /** It names its character set or collation, which SHOW CREATE TABLE then prints. */
    OWN_COLLATION,
    /** Its FLOAT default may have been rounded to six digits by ALTER TABLE. */
    DOUBTFUL_DEFAULT,
    /** It holds when a row of MariaDB's system-versioned table was written. */
    ROW_START,
    /** It holds when such a row was replaced or deleted. */
    ROW_END,
    /** MariaDB added it, and lists it nowhere. */
    UNDECLARED
  }

  /** How a generated column is computed. Virtual ones are in the binlog's rows too. */
  public record Generation(String expression, boolean stored) {}

  public ColumnDefinition {
    attributes = Set.copyOf(attributes);
  }

  public boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }

  public boolean nullable() {
    return !has(Attribute.NOT_NULL);
  }

  /** Whether {@code SELECT *} includes it. */
  public boolean visible() {
    return !has(Attribute.INVISIBLE);
  }

  public boolean isVirtual() {
    return generation != null && !generation.stored();
  }

  /**
   * The value of the column in a row that gives none: its default, or else the zero of its type.
   * Empty if that is not the same for every row, or is not known exactly.
   */
  public Optional<Constant> constantDefault() {
    if (generation != null || has(Attribute.AUTO_INCREMENT) || has(Attribute.DOUBTFUL_DEFAULT)) {
      return Optional.empty();
    }
    if (defaultValue instanceof ColumnDefault.None) {
      return nullable() ? Optional.of(new Constant(null)) : zero().map(Constant::new);
    }
    return defaultValue instanceof Constant constant ? Optional.of(constant) : Optional.empty();
  }

  private Optional<Object> zero() {
    FixedBinary form = type.collation().fixedBinary();
    if (form != null) {
      return Optional.of(form.text(new byte[form.size()]));
    }
    return switch (type.kind()) {
      case DECIMAL -> Optional.of(BigDecimal.valueOf(0, type.scale()));
      case FLOAT, DOUBLE -> Optional.of(0.0);
      case CHAR, VARCHAR, TEXT -> Optional.of("");
      case BINARY -> Optional.of(new byte[type.precision()]);
      case VARBINARY, BLOB -> Optional.of(new byte[0]);
      case ENUM -> Optional.of(1L);
      case JSON -> Optional.of(Json.NULL);
      case NULL, GEOMETRY, VECTOR -> Optional.empty();
      default -> Optional.of(0L);
    };
  }

  public ColumnDefinition withName(String newName) {
    return new ColumnDefinition(
        id, newName, type, defaultValue, attributes, generation, srid, comment);
  }

  public ColumnDefinition withType(MySqlType newType) {
    return new ColumnDefinition(
        id, name, newType, defaultValue, attributes, generation, srid, comment);
  }

  public ColumnDefinition withDefault(ColumnDefault newDefault) {
    return new ColumnDefinition(id, name, type, newDefault, attributes, generation, srid, comment);
  }

  public ColumnDefinition with(Attribute attribute, boolean present) {
    Set<Attribute> changed = new HashSet<>(attributes);
    if (present) {
      changed.add(attribute);
    } else {
      changed.remove(attribute);
    }
    return new ColumnDefinition(id, name, type, defaultValue, changed, generation, srid, comment);
  }
}
