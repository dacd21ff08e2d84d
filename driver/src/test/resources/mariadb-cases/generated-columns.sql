-- title: Generated columns follow their inputs, also where a row image leaves them out
-- before
CREATE TABLE t (id INT PRIMARY KEY, price DECIMAL(8, 2), doc JSON, note TEXT, gross DECIMAL(8, 2) AS (price * 1.19) PERSISTENT,
  city VARCHAR(20) AS (JSON_VALUE(doc, '$.city')), age INT AS (JSON_VALUE(doc, '$.age')), twice DECIMAL(9, 2) AS (gross * 2), KEY (city)) CHARSET utf8mb4;
INSERT INTO t (id, price, doc) VALUES (1, 9.99, '{"city": "Oslo", "age": 30}'), (2, NULL, NULL), (3, 1, '{}');
CREATE TABLE bare (n INT, half INT AS (n DIV 2));
INSERT INTO bare (n) VALUES (1), (4), (4), (NULL);
-- after
UPDATE t SET note = 'only this';
UPDATE t SET price = price + 0.37, doc = '{"city": "Zürich", "age": 31}' WHERE id < 3;
UPDATE t SET price = NULL WHERE id = 1;
DELETE FROM t WHERE id = 3;
UPDATE bare SET n = 9 WHERE n = 4 LIMIT 1;
DELETE FROM bare WHERE n = 1 OR n IS NULL;
-- check
SELECT id FROM t WHERE city = 'Zürich';
