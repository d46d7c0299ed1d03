"""A pytest plug-in that puts our estimators in the place of scikit-learn's, for scikit-learn's own tests."""

import sklearn.ensemble

import adaboost.sklearn

for name in adaboost.sklearn.__all__:
    setattr(sklearn.ensemble, name, getattr(adaboost.sklearn, name))
