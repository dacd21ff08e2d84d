-- A small company. Values are spread by CRC32, so they are irregular but the same in every run.
ALTER DATABASE CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci;
CREATE TABLE n (i INT PRIMARY KEY);
INSERT INTO n WITH RECURSIVE s (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM s WHERE i < 900) SELECT i FROM s;

CREATE TABLE region (
  code CHAR(2) PRIMARY KEY,
  name VARCHAR(30) NOT NULL UNIQUE,
  tax DECIMAL(4,3)
);
INSERT INTO region VALUES ('de', 'Deutschland', 0.19), ('ES', 'España', 0.21), ('fr', 'France', 0.2),
  ('se', 'Sverige', 0.25), ('US', 'United States', NULL), ('aq', 'Antarctica', 0);

CREATE TABLE employee (
  id SMALLINT UNSIGNED PRIMARY KEY AUTO_INCREMENT,
  boss_id SMALLINT UNSIGNED,
  name VARCHAR(40) NOT NULL,
  dept ENUM('sales', 'ops', 'admin', 'dev') NOT NULL,
  salary DECIMAL(8,2) NOT NULL,
  bonus DOUBLE,
  hired DATE NOT NULL,
  shift TIME,
  badge BINARY(3),
  secret INT INVISIBLE DEFAULT 7,
  KEY (boss_id), KEY (dept, salary), KEY (bonus), UNIQUE (badge)
);
INSERT INTO employee (id, boss_id, name, dept, salary, bonus, hired, shift, badge)
SELECT i, NULLIF(i DIV 3, 0) , CONCAT(ELT(1 + i % 6, 'Ada', 'Bo', 'Cy', 'Dee', 'Eli', 'Flo'), ' ', CHAR(64 + i % 26 + 1 USING ascii)),
  1 + CRC32(i) % 4, 2000 + CRC32(i + 1) % 12 * 250.25, IF(i % 4 = 0, NULL, CRC32(i + 2) % 40 / 8 - 1),
  '2015-01-31' + INTERVAL CRC32(i + 3) % 2500 DAY, IF(i % 7 = 0, NULL, SEC_TO_TIME(i % 5 * 9000)),
  IF(i % 5 = 0, NULL, CHAR(i, i % 3))
FROM n WHERE i <= 24;

CREATE TABLE customer (
  id INT PRIMARY KEY AUTO_INCREMENT,
  name VARCHAR(40) NOT NULL,
  email VARCHAR(60) COLLATE utf8mb4_general_ci,
  city VARCHAR(20),
  region_code CHAR(2),
  vip TINYINT(1) NOT NULL,
  born DATE,
  joined TIMESTAMP NOT NULL,
  prefs JSON,
  UNIQUE (email), KEY (name), KEY (city DESC, vip), KEY (joined),
  FOREIGN KEY (region_code) REFERENCES region (code)
);
INSERT INTO customer
SELECT i, CONCAT(ELT(1 + CRC32(i) % 8, 'Anna', 'Émile', 'zoë', 'Björn', 'Li', 'O''Neil', 'maria', 'Jürgen'), ' ', LPAD(i, 2, '0')),
  IF(i % 9 = 0, NULL, CONCAT('User', i, ELT(1 + i % 3, '@example.com', '@mail.example.org', '@shop.example'))),
  ELT(1 + CRC32(i + 1) % 7, 'Köln', 'Madrid', 'Paris', 'Malmö', 'New York', 'Lyon'),
  ELT(1 + CRC32(i + 2) % 6, 'de', 'ES', 'fr', 'se', 'US'), i % 5 = 0,
  IF(i % 11 = 0, NULL, '1960-02-29' + INTERVAL CRC32(i + 3) % 15000 DAY),
  '2021-03-27 22:00:00' + INTERVAL i * i * 1234 SECOND,
  IF(i % 6 = 0, NULL, JSON_OBJECT('lang', ELT(1 + i % 3, 'en', 'de', 'sv'), 'score', i % 7, 'tags', JSON_ARRAY(CONCAT('t', i % 4), 'all')))
FROM n WHERE i <= 60;

CREATE TABLE product (
  id INT UNSIGNED PRIMARY KEY,
  sku VARCHAR(12) CHARACTER SET latin1 NOT NULL UNIQUE,
  name VARCHAR(40) NOT NULL,
  category VARCHAR(20),
  price DECIMAL(7,2) NOT NULL,
  weight FLOAT,
  flags SET('new', 'sale', 'eco') NOT NULL,
  launched YEAR,
  notes TEXT,
  KEY (category, price), KEY (price), KEY (weight), KEY (launched)
);
INSERT INTO product
SELECT i, CONCAT(ELT(1 + i % 3, 'AB', 'cd', 'Zx'), '-', 100 + i * 7), CONCAT(ELT(1 + i % 5, 'Lamp', 'Desk', 'Pen', 'Mug', 'Chair'), ' ', i),
  ELT(1 + CRC32(i) % 5, 'home', 'office', 'garden', 'toys'), (1 + CRC32(i + 1) % 25) * 3.99,
  IF(i % 6 = 0, NULL, CRC32(i + 2) % 50 / 4), CRC32(i + 3) % 8, IF(i % 8 = 0, NULL, 2010 + i % 9),
  IF(i % 3 = 0, NULL, REPEAT(CONCAT('note ', i, '. '), i % 4))
FROM n WHERE i <= 40;

CREATE TABLE orders (
  id BIGINT PRIMARY KEY,
  customer_id INT NOT NULL,
  employee_id SMALLINT UNSIGNED,
  status ENUM('new', 'paid', 'shipped', 'cancelled') NOT NULL,
  placed DATETIME NOT NULL,
  shipped DATETIME(3),
  total DECIMAL(10,2) NOT NULL,
  coupon VARCHAR(10) COLLATE utf8mb4_bin,
  KEY (status, placed), KEY (placed), KEY (employee_id),
  FOREIGN KEY (customer_id) REFERENCES customer (id)
);
INSERT INTO orders
SELECT i, 1 + CRC32(i) % 52, IF(i % 8 = 0, NULL, 1 + CRC32(i + 1) % 20), 1 + CRC32(i + 2) % 4,
  '2023-11-20 08:00:00' + INTERVAL i * 45000 + CRC32(i + 3) % 40000 SECOND,
  IF(CRC32(i + 2) % 4 = 2, '2023-11-22 08:00:00.250' + INTERVAL i * 45000 + CRC32(i + 4) % 400000 SECOND, NULL),
  CRC32(i + 5) % 40000 / 100, ELT(1 + CRC32(i + 6) % 9, 'SPRING', 'spring', 'VIP10')
FROM n WHERE i <= 300;

CREATE TABLE item (
  order_id BIGINT NOT NULL,
  line TINYINT NOT NULL,
  product_id INT UNSIGNED NOT NULL,
  qty SMALLINT NOT NULL,
  price DECIMAL(7,2) NOT NULL,
  discount DECIMAL(3,2),
  PRIMARY KEY (order_id, line), KEY (product_id)
);
INSERT INTO item
SELECT 1 + (i - 1) DIV 3, 1 + (i - 1) % 3, 1 + CRC32(i) % 36, 1 + CRC32(i + 1) % 5, (1 + CRC32(i + 2) % 25) * 3.99,
  ELT(1 + CRC32(i + 3) % 5, 0.05, 0.1, 0.25)
FROM n WHERE CRC32(i + 4) % 4 > 0;

-- No key, no index, and duplicate rows.
CREATE TABLE visit (customer_id INT, page VARCHAR(20), ms INT, day DATE);
INSERT INTO visit
SELECT IF(i % 10 = 0, NULL, 1 + CRC32(i) % 30), ELT(1 + CRC32(i + 1) % 4, '/', '/cart', '/search', '/help'),
  IF(i % 13 = 0, NULL, CRC32(i + 2) % 6 * 100), '2024-01-01' + INTERVAL CRC32(i + 3) % 9 DAY
FROM n WHERE i <= 200;

-- Spellings that the collation calls equal, and the edges of the integer types.
CREATE TABLE word (
  id BIGINT UNSIGNED PRIMARY KEY,
  ci VARCHAR(10),
  padded VARCHAR(10) COLLATE utf8mb4_general_ci,
  raw VARBINARY(10),
  signed BIGINT,
  KEY (ci), KEY (padded), KEY (raw), KEY (signed)
);
INSERT INTO word VALUES (0, 'a', 'a', 'a', -9223372036854775808), (1, 'A', 'A ', 'A', -1), (2, 'á', 'a\t', 'a\0', 0),
  (3, 'a ', 'ab', 'ab', 1), (4, 'ß', 'ß', '', 4), (5, 'ss', 's', x'ff', NULL), (6, NULL, NULL, NULL, 6), (7, '', ' ', x'00', 7),
  (8, 'b', 'B', 'b', 8), (9223372036854775807, '10', '10', '10', 9223372036854775807),
  (9223372036854775808, '9', 'az', '9', NULL), (18446744073709551615, 'Z', 'z', 'Z', -2);

CREATE TABLE nothing (id INT PRIMARY KEY, v INT);

CREATE VIEW order_summary AS
SELECT o.id, c.name AS Customer, o.status, o.total, o.total / 3 AS third FROM orders o JOIN customer c ON c.id = o.customer_id;
CREATE VIEW revenue (product_id, units, amount) AS
SELECT product_id, SUM(qty), SUM(qty * price * (1 - COALESCE(discount, 0))) FROM item GROUP BY product_id;
CREATE VIEW best_sellers AS
SELECT p.name, r.amount, RANK() OVER (ORDER BY r.amount DESC) AS place FROM revenue r JOIN product p ON p.id = r.product_id;
CREATE VIEW people AS SELECT 'customer' AS kind, id, name FROM customer UNION ALL SELECT 'employee', id, name FROM employee;
CREATE VIEW chain AS
WITH RECURSIVE c AS (SELECT id, 0 AS depth FROM employee WHERE boss_id IS NULL UNION ALL SELECT e.id, depth + 1 FROM c JOIN employee e ON e.boss_id = c.id)
SELECT * FROM c;
CREATE VIEW idle_customers AS
SELECT id, JSON_UNQUOTE(JSON_EXTRACT(prefs, '$.lang')) AS lang, TRIM(LEADING 'A' FROM name) AS short, CAST(id AS CHAR) AS code, born + INTERVAL 18 YEAR AS adult
FROM customer c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND o.status IN ('paid', 'shipped')) AND name NOT LIKE 'L%';
CREATE VIEW odd_syntax AS
SELECT o.status, GROUP_CONCAT(DISTINCT o.coupon ORDER BY o.coupon DESC SEPARATOR '|') AS coupons, COUNT(*) AS n, SUM(o.total > 100 XOR o.id % 2) AS x,
  MAX(TIMESTAMPDIFF(HOUR, o.placed, o.shipped)) AS hours, MIN(EXTRACT(YEAR_MONTH FROM o.placed)) AS ym, SUM(o.coupon IS NOT NULL IS TRUE) AS used,
  MAX(CONVERT(o.coupon USING latin1)) AS top, SUM(o.id BETWEEN 3 AND 9) AS early, MIN(-o.total) AS least, MAX(o.id DIV 7) AS d, SUM(o.coupon REGEXP '^S') AS r,
  SUM(o.customer_id IN (SELECT id FROM customer WHERE vip)) AS vips, SUM(o.total > ALL (SELECT price FROM product)) AS large
FROM orders o LEFT JOIN employee e ON e.id = o.employee_id GROUP BY o.status WITH ROLLUP;

-- Zero dates, display widths and several collations.
SET @mode = @@sql_mode, sql_mode = '';
CREATE TABLE legacy (
  id INT PRIMARY KEY, d DATE NOT NULL, dt DATETIME NOT NULL, nd DATE, ts TIMESTAMP NULL,
  z INT(5) ZEROFILL, b BIT(1), b8 BIT(8), y YEAR, f FLOAT(7,2),
  m3 VARCHAR(20) CHARACTER SET utf8mb3, uc VARCHAR(20) COLLATE utf8mb4_unicode_ci, cs VARCHAR(20) COLLATE utf8mb4_0900_as_cs,
  l1 CHAR(10) CHARACTER SET latin1, a VARCHAR(10) CHARACTER SET ascii, u3 VARCHAR(20) COLLATE utf8mb3_unicode_ci, p POINT
);
INSERT INTO legacy VALUES
  (1, '0000-00-00', '0000-00-00', '0000-00-00', 0, 7, 1, 5, 2001, 1.25, 'Äb', 'Straße', 'a', 'é', 'a', 'Œ', POINT(-112.8185647, 1e21)),
  (2, '2020-01-31', '2020-01-31 10:00:00', NULL, '2020-10-25 00:30:00', 42, 0, 255, NULL, NULL, 'ab', 'strasse', 'A', 'E', 'A', 'oe', POINT(0, 2)),
  (3, '2021-00-00', '2021-03-01', '2021-03-01', NULL, NULL, NULL, NULL, 0, 3.1, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
SET sql_mode = @mode;
