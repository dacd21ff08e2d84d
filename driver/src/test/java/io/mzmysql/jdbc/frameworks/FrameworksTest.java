package io.mzmysql.jdbc.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.rank;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.mzmysql.jdbc.MzConnection;
import io.mzmysql.jdbc.MzDataSource;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.TestDatabase;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.jooq.tools.jdbc.JDBCUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.support.rowset.SqlRowSet;
import org.springframework.transaction.support.TransactionTemplate;
import schemacrawler.crawl.SchemaCrawler;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaRetrievalOptionsBuilder;
import us.fatehi.utility.datasource.DatabaseConnectionSources;

/** Each framework does the same work through both drivers, and must get the same. */
@Tag("slow")
class FrameworksTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final List<Logger> CHATTY =
      Stream.of("org.hibernate", "org.jooq", "schemacrawler", "us.fatehi")
          .map(Logger::getLogger)
          .toList();

  private static HikariDataSource mysql;
  private static HikariDataSource mirror;

  private interface Work {
    List<?> on(DataSource source) throws Exception;
  }

  @BeforeAll
  static void openPools() throws SQLException {
    CHATTY.forEach(logger -> logger.setLevel(Level.SEVERE));
    Shop.create(DB);
    // jOOQ sends GROUP_CONCAT between two SET statements.
    mysql = Shop.pool(DB.server().url(DB.name(), "allowMultiQueries=true"));
    mirror = Shop.pool(DB.server().mirrorUrl(DB.name(), "allowMultiQueries=true"));
  }

  @AfterAll
  static void closePools() {
    mirror.close();
    mysql.close();
  }

  private static void assertSame(Work work) throws Exception {
    assertThat(work.on(mirror).stream().map(String::valueOf))
        .isNotEmpty()
        .containsExactlyElementsOf(work.on(mysql).stream().map(String::valueOf).toList());
  }

  @Test
  void hikariPoolsTheDataSourceAndResetsItsConnections() throws Exception {
    var config = new HikariConfig();
    config.setDataSourceClassName(MzDataSource.class.getName());
    config.addDataSourceProperty("url", DB.server().mirrorUrl(DB.name(), "password=wrong"));
    config.setUsername(MySqlServer.USER);
    config.setPassword(MySqlServer.PASSWORD);
    config.setMaximumPoolSize(1);
    config.setConnectionInitSql("CALL mz_sync()");
    try (var pool = new HikariDataSource(config)) {
      try (Connection connection = pool.getConnection()) {
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        assertThat(connection.unwrap(MzConnection.class).tableStatuses()).hasSize(2);
      }
      try (Connection connection = pool.getConnection()) {
        assertThat(connection.getAutoCommit()).isTrue();
        assertThat(connection.getTransactionIsolation())
            .isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
      }
    }
  }

  @Test
  void hibernateBootsValidatesPagesAndJoins() throws Exception {
    assertSame(
        source -> {
          var configuration =
              new Configuration()
                  .addAnnotatedClass(Customer.class)
                  .addAnnotatedClass(Purchase.class);
          configuration.getProperties().put("jakarta.persistence.nonJtaDataSource", source);
          configuration.setProperty("hibernate.hbm2ddl.auto", "validate");
          try (SessionFactory factory = configuration.buildSessionFactory()) {
            return factory.fromTransaction(FrameworksTest::hibernateReads);
          }
        });
  }

  private static List<String> hibernateReads(Session session) {
    List<String> results = new ArrayList<>();
    results.add(session.find(Customer.class, 2L).purchases.toString());
    results.add(
        session
            .createQuery(
                "from Purchase p join fetch p.customer c where p.state = :state and p.placed > :since order by c.name, p.total desc",
                Purchase.class)
            .setParameter("state", Purchase.State.OPEN)
            .setParameter("since", Instant.parse("2024-01-20T00:00:00Z"))
            .setFirstResult(4)
            .setMaxResults(8)
            .list()
            .toString());
    for (String query :
        List.of(
            "select c.name, count(p), sum(p.total), avg(p.total), max(p.placed) from Customer c left join c.purchases p group by c.name order by 1",
            "select upper(name), length(name), year(born), size(purchases) from Customer where active or name ilike 'e%' order by born nulls last",
            "select id, cast(total as String), coalesce(note, '-') || '!', total / 3 from Purchase p where exists (from Purchase q where q.id = p.id + 25) order by id",
            "select format(born as 'yyyy/MM'), born + 1 month, (local date - born) by day > 0 from Customer order by id")) {
      results.add(Arrays.deepToString(session.createQuery(query, Object[].class).list().toArray()));
    }
    return results;
  }

  @Test
  void jooqQueriesAndReadsMetadata() throws Exception {
    String database = DB.name();
    assertSame(
        source -> {
          DSLContext sql = DSL.using(source, SQLDialect.MYSQL);
          try (Connection connection = source.getConnection()) {
            assertThat(JDBCUtils.dialect(connection).family()).isEqualTo(SQLDialect.MYSQL);
          }
          Field<BigDecimal> total = field(name("total"), BigDecimal.class);
          Field<String> customer = field(name("name"), String.class);
          var joined =
              table(name("purchase")).join(table(name("customer"))).on("customer.id = customer_id");
          return List.of(
              sql.select(customer, count(), sum(total), rank().over().orderBy(sum(total)))
                  .from(joined)
                  .groupBy(customer)
                  .orderBy(customer)
                  .fetch()
                  .formatCSV(),
              sql.select(customer, DSL.groupConcat(total).orderBy(total))
                  .from(joined)
                  .where(customer.containsIgnoreCase("N"))
                  .groupBy(customer)
                  .fetch()
                  .formatCSV(),
              sql.selectFrom(name("purchase"))
                  .where(total.gt(BigDecimal.TEN))
                  .orderBy(total.desc())
                  .limit(5)
                  .offset(2)
                  .fetch()
                  .formatJSON(),
              sql
                  .meta()
                  .filterSchemas(schema -> schema.getName().equals(database))
                  .getTables("purchase")
                  .stream()
                  .map(
                      table ->
                          List.of(
                              table.fieldStream().map(Field::getDataType).toList(),
                              table.getPrimaryKey(),
                              table.getReferences()))
                  .toList());
        });
  }

  @Test
  void springQueriesInATransactionAndTranslatesErrors() throws Exception {
    assertSame(
        source -> {
          var jdbc = new JdbcTemplate(source);
          assertThatThrownBy(() -> jdbc.queryForList("SELECT missing FROM customer"))
              .isInstanceOf(BadSqlGrammarException.class);
          var transaction = new TransactionTemplate(new DataSourceTransactionManager(source));
          transaction.setReadOnly(true);
          transaction.setTimeout(60);
          return transaction.execute(
              status -> {
                SqlRowSet cached = jdbc.queryForRowSet("SELECT * FROM big_purchase ORDER BY id");
                return List.of(
                    jdbc.queryForList(
                        "SELECT * FROM customer WHERE born < ? OR born IS NULL ORDER BY name",
                        LocalDate.of(2000, 1, 1)),
                    new NamedParameterJdbcTemplate(jdbc)
                        .queryForList(
                            "SELECT placed FROM purchase WHERE id IN (:ids) ORDER BY id",
                            Map.of("ids", List.of(3, 5)),
                            LocalDateTime.class),
                    cached.last() ? cached.getBigDecimal("total") : "none");
              });
        });
  }

  @Test
  void schemaCrawlerFindsTablesColumnsKeysAndIndexes() throws Exception {
    String database = DB.name();
    assertSame(
        source -> {
          var connections = DatabaseConnectionSources.fromDataSource(source);
          var options =
              SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                  .withLimitOptions(
                      LimitOptionsBuilder.builder().includeSchemas(database::equals).toOptions());
          try (Connection connection = source.getConnection()) {
            var retrieval =
                SchemaRetrievalOptionsBuilder.builder().fromConnnection(connection).toOptions();
            return new SchemaCrawler(connections, retrieval, options)
                .crawl().getTables().stream().map(FrameworksTest::describe).toList();
          }
        });
  }

  private static List<Object> describe(Table table) {
    return List.of(
        table + " " + table.getTableType() + " " + table.getRemarks() + " " + table.getPrimaryKey(),
        table.getColumns().stream()
            .map(
                c ->
                    Arrays.asList(
                        c,
                        c.getColumnDataType(),
                        c.getWidth(),
                        c.isNullable(),
                        c.getDefaultValue(),
                        c.isAutoIncremented(),
                        c.getRemarks()))
            .toList(),
        table.getIndexes().stream()
            .map(index -> List.of(index, index.isUnique(), index.getColumns()))
            .toList(),
        table.getForeignKeys().stream()
            .map(key -> List.of(key, key.getColumnReferences(), key.getDeleteRule()))
            .toList());
  }
}
