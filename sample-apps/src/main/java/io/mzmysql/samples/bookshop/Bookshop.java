package io.mzmysql.samples.bookshop;

import com.zaxxer.hikari.HikariDataSource;
import io.mzmysql.testkit.MySqlServer;
import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;

/** A shop's stock and sales. Hibernate creates the tables that are missing. */
public final class Bookshop implements AutoCloseable {
  /** What one title has sold. */
  public record Ranking(String title, long copies, BigDecimal revenue) {}

  private final HikariDataSource pool = new HikariDataSource();
  private final SessionFactory sessions;

  Bookshop(String url) {
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(4);
    Configuration configuration = new Configuration().addAnnotatedClasses(Book.class, Sale.class);
    configuration.getProperties().put(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, pool);
    sessions =
        configuration.setProperty(AvailableSettings.HBM2DDL_AUTO, "update").buildSessionFactory();
  }

  /** Trades for a moment on a throwaway MySQL. */
  public static void main(String[] args) throws SQLException {
    try (MySqlServer server = MySqlServer.start()) {
      server.run("CREATE DATABASE books");
      try (Bookshop shop = new Bookshop(server.mirrorUrl("books", "passthrough=true"))) {
        long emma = shop.add("Emma", new BigDecimal("8.50"), 10);
        shop.sell(emma, 3);
        shop.sell(shop.add("Ulysses", new BigDecimal("14.00"), 2), 1);
        System.out.println("Written on MySQL, and read from the mirror:");
        System.out.println("Emma has " + shop.book(emma).stock + " copies left");
        shop.bestSellers().forEach(System.out::println);
      }
    }
  }

  long add(String title, BigDecimal price, int stock) {
    var book = new Book();
    book.title = title;
    book.price = price;
    book.stock = stock;
    sessions.inTransaction(session -> session.persist(book));
    return book.id;
  }

  Book book(long id) {
    return sessions.fromTransaction(session -> session.find(Book.class, id));
  }

  /** Saves a book that was read earlier, unless someone has changed it since. */
  void save(Book edited) {
    sessions.inTransaction(session -> session.merge(edited));
  }

  /** Locks the book, so that two buyers cannot both get the last copy. */
  boolean sell(long bookId, int copies) {
    return sessions.fromTransaction(
        session -> {
          Book book = session.find(Book.class, bookId, LockModeType.PESSIMISTIC_WRITE);
          if (book.stock < copies) {
            return false;
          }
          book.stock -= copies;
          var sale = new Sale();
          sale.book = book;
          sale.copies = copies;
          sale.amount = book.price.multiply(BigDecimal.valueOf(copies));
          session.persist(sale);
          return true;
        });
  }

  List<Ranking> bestSellers() {
    String query =
        """
        select s.book.title, sum(s.copies), sum(s.amount) from Sale s
        group by s.book.title order by sum(s.amount) desc, s.book.title""";
    return sessions.fromTransaction(
        session -> session.createSelectionQuery(query, Ranking.class).getResultList());
  }

  @Override
  public void close() {
    try (pool) {
      sessions.close();
    }
  }
}
