-- title: JSON is text that keeps its spelling
-- before
CREATE TABLE t (id INT PRIMARY KEY, j JSON, plain TEXT);
INSERT INTO t (id, j) VALUES (1, '{"b" :1.50,"a":[1 ,{"c":null},true,"x\\u00e9\\n"], "k y":{ },"e":[ ],"f":false,"n":1E2,"s":"5x, :😀"}'),
  (2, ' [1,  2] '), (3, '"text"'), (4, NULL), (5, '{"s": "Red", "b": 7, "f": true}');
-- after
INSERT INTO t SELECT id + 10, j, j FROM t;
UPDATE t SET j = JSON_SET(j, '$.z', 1) WHERE id IN (1, 15);
ALTER TABLE t ADD more JSON NOT NULL DEFAULT '{"a":  1}', CHANGE j doc JSON;
-- check
SELECT JSON_EXTRACT(doc, '$'), JSON_EXTRACT(doc, '$.a'), JSON_EXTRACT(doc, '$.a[1].c'), JSON_EXTRACT(doc, '$[0]'), JSON_EXTRACT(plain, '$."k y"'), JSON_EXTRACT(doc, '$.e[0]') FROM t;
SELECT JSON_VALUE(doc, '$.b'), JSON_VALUE(doc, '$.a'), JSON_VALUE(doc, '$.a[1].c'), JSON_VALUE(doc, '$.a[3]'), JSON_VALUE(doc, '$.f'), JSON_VALUE(doc, '$.n'), JSON_VALUE(doc, '$[1]') FROM t;
SELECT JSON_QUERY(doc, '$.a'), JSON_QUERY(doc, '$.b'), JSON_UNQUOTE(JSON_EXTRACT(doc, '$.s')), JSON_UNQUOTE(doc), JSON_VALID(plain), JSON_LENGTH(doc), JSON_LENGTH(doc, '$.a') FROM t;
SELECT JSON_EXTRACT(doc, '$.s') = 'Red', JSON_EXTRACT(doc, '$.s') = 'red', JSON_EXTRACT(plain, '$.s') = 'red', JSON_VALUE(doc, '$.s') = 'red', JSON_EXTRACT(doc, '$.b') > 2, JSON_EXTRACT(doc, '$.f') = TRUE FROM t;
SELECT JSON_EXTRACT(doc, '$.b') * 2, CAST(JSON_EXTRACT(doc, '$.b') AS DECIMAL(5, 1)), JSON_CONTAINS(doc, '2') FROM t;
SELECT id, JSON_EXTRACT(doc, '$.s') s FROM t HAVING s = '"Red"';
SELECT JSON_VALUE(doc, '$.s'), COUNT(*), SUM(JSON_EXTRACT(doc, '$.b')) FROM t GROUP BY 1;
